import "./overview.css";
import { Link } from "react-router";
import type { Diagnosis } from "../../api/types";
import { Figure } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { moment, nanos, seconds } from "../../time/instant";
import { isTopologyOnly } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import { ago, bandwidth, count, counted, duration, percent, UNKNOWN } from "../../units/format";
import { BestAdvice } from "../advice/BestAdvice";
import { needsAttention } from "../incidents/listing";
import { useIncidents, type Incident } from "../incidents/queries";
import { ManagerFigure } from "../manager/ManagerFigure";
import { BadCables, Roots, SlowedJobs } from "./Findings";
import { useFreshness } from "./freshness";
import { Headline } from "./Headline";
import { useSituation } from "./queries";
import { stateOf, summed, type State } from "./state";
import { TopologyOverview } from "./TopologyOverview";
import { TotalCharts } from "./TotalCharts";

const LOADING: State = { tone: "plain", word: "Looking…", sentence: "Weir is examining the sweeps." };

/** A fabric's front page, and the screen for the wall. */
export function OverviewPage() {
  const fabric = useFabric();
  return isTopologyOnly(fabric) ? <TopologyOverview key={fabric.id} /> : <Overview key={fabric.id} />;
}

function Overview() {
  const { problems } = useFabric();
  const live = useTime().mode === "live";
  const situation = useSituation();
  return (
    <div className="overview">
      <Summary query={situation} />
      {live && problems.length > 0 && (
        <p className="banner clipped" role="status" title={problems.join("\n")}>
          <strong>{counted(problems.length, "source problem")}:</strong> {problems.join(" · ")}
        </p>
      )}
      <div className="overview-panels">
        <TotalCharts />
        <BestAdvice />
        <Roots query={situation} />
        <SlowedJobs query={situation} />
        <BadCables query={situation} />
      </div>
    </div>
  );
}

function Summary({ query: { data, error, isPlaceholderData } }: { query: ReturnType<typeof useSituation> }) {
  const { intervalSeconds } = useFabric();
  const { age, late } = useFreshness();
  const live = useTime().mode === "live";
  const incidents = useIncidents().data;
  const open = live ? incidents?.filter(({ end }) => !end) : undefined;
  let state = stateOf(data?.diagnosis.state, {
    silentFor: late ? age : undefined,
    outdated: error !== null,
    openIncidents: open?.length,
  });
  if (data === undefined && !late)
    state = error ? { tone: "bad", word: "Cannot tell", sentence: error.message } : LOADING;
  const { traffic, lost, lostShare, worstLinkOnly, thinnest } = summed(data?.totals ?? []);
  return (
    <>
      <Headline state={state}>
        {data && !late && <Period diagnosis={data.diagnosis} live={live && !isPlaceholderData} />}
      </Headline>
      <dl className={late ? "figures stale" : "figures"}>
        {data?.diagnosis.bottlenecks.some(({ throttles }) => throttles) ? (
          <Figure label="Lost, estimated" value={bandwidth(data.diagnosis.lostGbps)} note="under congestion control" />
        ) : (
          <Figure
            label={worstLinkOnly ? "Lost at the worst link" : "Lost to stalls"}
            value={bandwidth(lost)}
            note={lostShare === null || worstLinkOnly ? undefined : `${percent(lostShare)} of busy time`}
          />
        )}
        <Figure label="Traffic from hosts" value={bandwidth(traffic)} />
        <IncidentCount shown={live ? open : data === null && !incidents?.length ? undefined : incidents} live={live} />
        <ManagerFigure />
        <Figure
          label="Ports read"
          value={thinnest ? count(thinnest.portsRead) : UNKNOWN}
          note={thinnest && `of ${count(thinnest.ports)}`}
          warning={thinnest && thinnest.portsRead < thinnest.ports}
        />
        {live ? (
          <Figure
            label="Last sweep"
            value={ago(age)}
            note={`${late ? "late, due " : ""}every ${duration(intervalSeconds)}`}
            warning={late}
          />
        ) : (
          <Figure label="Sweeps" value={`every ${duration(intervalSeconds)}`} note="not live" />
        )}
      </dl>
    </>
  );
}

function Period({ diagnosis, live }: { diagnosis: Diagnosis; live: boolean }) {
  const [start, end] = [nanos(diagnosis.start), nanos(diagnosis.end)];
  const step = Math.min(useFabric().intervalSeconds, 1);
  return (
    <small>{live ? `Last ${duration(seconds(end - start))}` : `${moment(start, step)} to ${moment(end, step)}`}</small>
  );
}

function IncidentCount({ shown, live }: { shown: Incident[] | undefined; live: boolean }) {
  const addresses = useAddresses();
  return (
    <div className="figure">
      <dt>{live ? "Open incidents" : "Incidents in this range"}</dt>
      <dd>
        <Link to={addresses.view("incidents", live ? { state: "open" } : {})}>
          {shown ? count(shown.length) : UNKNOWN}
        </Link>
        {live && shown && shown.length > 0 && (
          <small>of which {count(shown.filter(needsAttention).length)} unattended</small>
        )}
      </dd>
    </div>
  );
}

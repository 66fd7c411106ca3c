// The worst of a diagnosis, as three lists.
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Diagnosis } from "../../api/types";
import { Badge, Loaded, Notice, Panel, Provenance } from "../../design/parts";
import { lostGbps, rootName, rootsOf } from "../../findings/diagnosis";
import { portKey, useAddresses } from "../../shell/address";
import { JobName, LinkName } from "../../shell/names";
import { bandwidth, count, counted, percent, times } from "../../units/format";
import { countCables, faultKey, needingAttention, type Faulty } from "../cables/faults";
import { kindName, placeName } from "../../findings/kinds";
import { Severity } from "../../findings/Severity";
import type { useSituation } from "./queries";
import { slowedOf } from "./state";

const MOST_ROWS = 12;

interface Props {
  query: ReturnType<typeof useSituation>;
}

interface ListProps<Item> extends Props {
  title: string;
  items: (diagnosis: Diagnosis) => Item[];
  row: (item: Item) => ReactNode;
  empty: (diagnosis: Diagnosis) => ReactNode;
  more: { label: string; view: string };
  estimated?: boolean;
  /** Says how many there are, where a bare number would not do. */
  tally?: (items: Item[]) => string;
}

function List<Item>({ query, title, items, row, empty, more, estimated, tally }: ListProps<Item>) {
  const all = query.data ? items(query.data.diagnosis) : [];
  const total = tally?.(all) ?? count(all.length);
  const marks = all.length > 0 && (
    <>
      <Badge>{all.length > MOST_ROWS ? `${MOST_ROWS} of ${total}` : total}</Badge>
      {estimated && <Provenance of="estimated" />}
    </>
  );
  return (
    <Panel title={title} marks={marks} actions={<Link to={useAddresses().view(more.view)}>{more.label}</Link>}>
      <Loaded what={`the ${title.toLowerCase()}`} query={query}>
        {({ diagnosis }) =>
          all.length === 0 ? (
            empty(diagnosis)
          ) : (
            <ul className="overview-list" aria-label={title} tabIndex={0}>
              {all.slice(0, MOST_ROWS).map(row)}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Roots({ query }: Props) {
  const addresses = useAddresses();
  return (
    <List
      query={query}
      title="Root causes"
      estimated
      more={{ label: "Map", view: "map" }}
      items={rootsOf}
      empty={() => <Notice title="No root of congestion found" />}
      row={(root) => (
        <li key={portKey(root)} title={root.sentence} data-testid="overview-root">
          <Link className="clipped" to={addresses.view("map", { root: portKey(root), link: portKey(root) })}>
            {rootName(root)}
          </Link>
          <strong>{bandwidth(lostGbps(root))} lost</strong>
          <small>
            <LinkName end={{ ...root.link, label: null }} peer={{ ...root.link.peer, label: null }} />
          </small>
          <small>{percent(root.share)} of the time</small>
        </li>
      )}
    />
  );
}

function NoSlowedJob({ diagnosis: { jobs } }: { diagnosis: Diagnosis }) {
  if (jobs.length === 0) return <Notice title="Weir knows of no running job" />;
  const unjudged = jobs.filter(({ verdict }) => verdict === "tooLittleData").length;
  if (unjudged === jobs.length) return <Notice title="Too little data to judge any job" />;
  return (
    <Notice title={`No sign of slowing in ${counted(jobs.length - unjudged, "job")}`}>
      {unjudged > 0 && `There is too little data on ${count(unjudged)} more.`}
    </Notice>
  );
}

export function SlowedJobs({ query }: Props) {
  return (
    <List
      query={query}
      title="Slowed jobs"
      estimated
      more={{ label: "All jobs", view: "jobs" }}
      items={slowedOf}
      empty={(diagnosis) => <NoSlowedJob diagnosis={diagnosis} />}
      row={(job) => (
        <li key={job.id} title={job.sentence}>
          <span className="clipped">
            <JobName id={job.id} name={job.name} />
          </span>
          <strong>stretch {times(job.stretch)}</strong>
          <small className="clipped">
            {job.verdict === "fabric" ? "By the fabric" : "By a host"}
            {job.collidesWith.length > 0 && `, colliding with ${job.collidesWith.join(", ")}`}
          </small>
          <small>{counted(job.hosts, "host")}</small>
        </li>
      )}
    />
  );
}

/** As the headline counts them. */
function cablesAndNodes(places: Faulty[]) {
  const cables = countCables(places);
  const nodes = places.length - cables;
  return nodes === 0 ? count(cables) : `${counted(cables, "cable")} and ${counted(nodes, "node")}`;
}

export function BadCables({ query }: Props) {
  const addresses = useAddresses();
  return (
    <List
      query={query}
      title="Bad cables"
      more={{ label: "What to do", view: "cables" }}
      items={({ faults }) => needingAttention(faults)}
      tally={cablesAndNodes}
      empty={() => <Notice title="No bad cable found" />}
      row={({ worst: fault, faults }) => (
        <li key={faultKey(fault)} title={fault.sentence}>
          <Link className="clipped" to={fault.peer ? addresses.link(fault) : addresses.view("cables")}>
            {faults.map(({ kind }) => kindName(kind)).join(", ")}
          </Link>
          <Severity of={fault.severity} />
          <small className="wide">
            {placeName(fault)}
            {fault.peer && ` ↔ ${placeName(fault.peer)}`}
            {fault.jobs.length > 0 && `, touches ${counted(fault.jobs.length, "job")}`}
          </small>
        </li>
      )}
    />
  );
}

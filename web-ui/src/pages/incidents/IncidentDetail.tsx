import { BellOff, Network } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useTopology } from "../../api/queries";
import { CloseButton, Loaded, Notice, Panel, Provenance, Refusal } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { JobName, LinkName, NodeName } from "../../shell/names";
import { moment, nanos } from "../../time/instant";
import { isRecording } from "../../time/timeline";
import { bandwidth, counted, duration, percent, times } from "../../units/format";
import { kindName, SEVERITIES } from "../../findings/kinds";
import { lasted } from "./listing";
import { useIncidentOnMap } from "./onMap";
import { useAcknowledge, useIncident, type Incident } from "./queries";
import { Severity } from "../../findings/Severity";
import { isWholeFabric } from "./scope";
import { SilenceDialog } from "./SilenceDialog";
import { Standing } from "./Standing";

export function IncidentDetail({ number, onClose }: { number: string; onClose: () => void }) {
  const query = useIncident(number);
  return (
    <Panel
      title={`Incident ${number}${query.data ? `: ${kindName(query.data.kind)}` : ""}`}
      className="incident-detail"
      testId="incident-detail"
      actions={<CloseButton onClick={onClose} />}
    >
      <Loaded what="the incident" query={query} absent={<Notice title="This fabric has no such incident" />}>
        {(incident) => <Facts key={incident.number} incident={incident} />}
      </Loaded>
    </Panel>
  );
}

function howBad({ severity, figures }: Pick<Incident, "severity" | "figures">) {
  const { stretch, share, spread, lostGbps, lostGpus, bitErrorRate } = figures;
  const parts = [
    SEVERITIES[severity].label,
    stretch != null && `stretch ${times(stretch)}`,
    lostGpus != null && lostGpus >= 0.5 && `up to ${counted(Math.round(lostGpus), "GPU")} idle`,
    share != null && `${percent(share)} of the time`,
    spread != null && `${percent(spread)} apart`,
    lostGbps != null && `${bandwidth(lostGbps)} lost`,
    bitErrorRate != null && `bit error rate ${bitErrorRate.toExponential(1)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

function Facts({ incident }: { incident: Incident }) {
  const { start, end, lastSeen, jobs, now } = incident;
  const fabric = useFabric();
  const addresses = useAddresses();
  const onMap = useIncidentOnMap();
  const [silencing, setSilencing] = useState(false);
  const when = (time: string) => moment(nanos(time), Math.min(fabric.intervalSeconds, 1));
  return (
    <div className="panel-body form">
      <div className="row">
        <Severity of={incident.severity} />
        <Standing of={incident} />
        <Provenance of={incident.provenance} />
      </div>
      <p>{incident.sentence}</p>
      <dl className="incident-facts">
        <dt>At its worst</dt>
        <dd>{howBad(incident)}</dd>
        {now && (
          <>
            <dt>Latest</dt>
            <dd>
              {howBad(now)}
              {now.sentence !== incident.sentence && <p className="muted">{now.sentence}</p>}
            </dd>
          </>
        )}
        <dt>Where</dt>
        <dd className="incident-places">
          {incident.port === 0 ? <WholeNode incident={incident} /> : <Links incident={incident} />}
        </dd>
        {incident.kinds.length > 1 && (
          <>
            <dt>Shown as</dt>
            <dd>{incident.kinds.map(kindName).join(", ")}</dd>
          </>
        )}
        <dt>Began</dt>
        <dd>{when(start)}</dd>
        <dt>{end ? "Ended" : "Last seen"}</dt>
        <dd>
          {when(lastSeen)}, after {duration(lasted(incident))}
        </dd>
        {jobs.length > 0 && (
          <>
            <dt>Jobs</dt>
            <dd className="row">
              {jobs.map((id) => (
                <JobName key={id} id={id} />
              ))}
            </dd>
          </>
        )}
      </dl>
      <div className="row">
        {incident.kind === "guardDown" ? (
          <Link className="button primary" to={addresses.view("advice")}>
            Show the guards
          </Link>
        ) : !isWholeFabric(incident.guid) ? (
          <Link className="button primary" to={addresses.view("map", onMap(incident))}>
            <Network /> Show on map
          </Link>
        ) : (
          incident.kind !== "clockAhead" && (
            <Link className="button primary" to={addresses.view("manager")}>
              Show the subnet managers
            </Link>
          )
        )}
        {!isRecording(fabric) && (
          <button onClick={() => setSilencing(true)}>
            <BellOff /> Silence…
          </button>
        )}
      </div>
      {incident.acknowledgements.map(({ at, by, comment }) => (
        <p key={at} role="status" data-testid="acknowledgement">
          Acknowledged {by && `by ${by} `}at {moment(nanos(at))}
          {comment ? `: ${comment}` : "."}
        </p>
      ))}
      <Acknowledge number={incident.number} />
      {silencing && <SilenceDialog incident={incident} onClose={() => setSilencing(false)} />}
    </div>
  );
}

function Links({ incident }: { incident: Incident }) {
  return incident.places.map((place) => (
    <div key={`${place.guid}-${place.port}`}>
      <LinkName end={{ ...place, label: null }} />
      {place.peerName && <span className="muted"> to {place.peerName}</span>}
    </div>
  ));
}

/** A node that is down has no page. */
function WholeNode({ incident }: { incident: Incident }) {
  const node = useTopology().data?.nodes.find(({ guid }) => guid === incident.guid);
  return node ? <NodeName node={node} /> : incident.name;
}

function Acknowledge({ number }: { number: number }) {
  const acknowledge = useAcknowledge(number);
  const [comment, setComment] = useState("");
  return (
    <form
      className="incident-acknowledge"
      onSubmit={(event) => {
        event.preventDefault();
        acknowledge.mutate(comment, { onSuccess: () => setComment("") });
      }}
    >
      <input
        aria-label="Comment"
        placeholder="Comment (optional)"
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
      <button disabled={acknowledge.isPending}>Acknowledge</button>
      <Refusal of={acknowledge} />
    </form>
  );
}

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
import { duration } from "../../units/format";
import { kindName } from "../../findings/kinds";
import { lasted } from "./listing";
import { useIncidentOnMap } from "./onMap";
import { useAcknowledge, useIncident, type Incident } from "./queries";
import { Severity } from "../../findings/Severity";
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

function Facts({ incident }: { incident: Incident }) {
  const { start, end, lastSeen, jobs } = incident;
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
        <dt>Where</dt>
        <dd>
          {incident.port === 0 ? <WholeNode incident={incident} /> : <LinkName end={{ ...incident, label: null }} />}
        </dd>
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
        ) : (
          <Link className="button primary" to={addresses.view("map", onMap(incident))}>
            <Network /> Show on map
          </Link>
        )}
        {!isRecording(fabric) && (
          <button onClick={() => setSilencing(true)}>
            <BellOff /> Silence…
          </button>
        )}
      </div>
      <Acknowledgement incident={incident} />
      {silencing && <SilenceDialog incident={incident} onClose={() => setSilencing(false)} />}
    </div>
  );
}

/** A node that is down has no page. */
function WholeNode({ incident }: { incident: Incident }) {
  const node = useTopology().data?.nodes.find(({ guid }) => guid === incident.guid);
  return node ? <NodeName node={node} /> : incident.name;
}

function Acknowledgement({ incident: { number, acknowledged } }: { incident: Incident }) {
  const acknowledge = useAcknowledge(number);
  const [comment, setComment] = useState("");
  if (acknowledged) {
    return (
      <p role="status">
        Acknowledged {acknowledged.by && `by ${acknowledged.by} `}at {moment(nanos(acknowledged.at))}
        {acknowledged.comment ? `: ${acknowledged.comment}` : "."}
      </p>
    );
  }
  return (
    <form
      className="incident-acknowledge"
      onSubmit={(event) => {
        event.preventDefault();
        acknowledge.mutate(comment);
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

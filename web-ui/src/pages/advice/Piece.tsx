import { Badge, Loaded, Panel, Refusal } from "../../design/parts";
import { moment, nanos } from "../../time/instant";
import { Changes } from "./Changes";
import { Conclusion } from "./Conclusion";
import { JobStretches } from "./JobStretches";
import { LoadComparison } from "./LoadComparison";
import { useAdvice, useCancel, type Status } from "./queries";
import { SafetyChecks } from "./SafetyChecks";
import { Steps } from "./Steps";
import { capitalised, headline, standing } from "./story";

/** One piece of advice, the answer first. */
export function Piece({ status }: { status: Status }) {
  return status.predicted ? <Finished status={status} /> : <Unfinished status={status} />;
}

function Unfinished({ status }: { status: Status }) {
  const cancel = useCancel();
  const { label, tone } = standing(status);
  const { progress } = status;
  return (
    <Panel
      title={`Advice ${status.number}`}
      marks={<Badge tone={tone}>{label}</Badge>}
      actions={<span className="muted">Asked at {moment(nanos(status.asked))}</span>}
    >
      <div className="panel-body stack">
        <p className="advice-headline">{headline(status)}</p>
        {progress && (
          <div className="row">
            <progress aria-label="Progress of this step" value={progress.done || undefined} />
            <span role="status">{capitalised(progress.step)}…</span>
            <button disabled={cancel.isPending} onClick={() => cancel.mutate(status.number)}>
              Cancel
            </button>
          </div>
        )}
        <Refusal of={cancel} />
      </div>
    </Panel>
  );
}

function Finished({ status }: { status: Status }) {
  return (
    <Loaded what={`advice ${status.number}`} query={useAdvice(status)}>
      {({ advice }) =>
        advice && (
          <>
            <Conclusion status={status} advice={advice} />
            <LoadComparison status={status} changed={advice.steps !== null} />
            <div className="columns">
              <JobStretches status={status} advice={advice} />
              <SafetyChecks advice={advice} />
            </div>
            {advice.changes.length > 0 && <Changes changes={advice.changes} />}
            {advice.steps && <Steps number={status.number} steps={advice.steps} />}
          </>
        )
      }
    </Loaded>
  );
}

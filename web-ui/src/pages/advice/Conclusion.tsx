import { Download, Play, Undo2 } from "lucide-react";
import { Badge, Figure, Panel, Provenance, Refusal } from "../../design/parts";
import { moment, nanos } from "../../time/instant";
import { gbps } from "../../units/format";
import { checksOf } from "./checks";
import { useApply, useFiles, useTakeBack, type Advice, type Status } from "./queries";
import { Shift } from "./Shift";
import { headline, standing } from "./story";

const BASES: Record<Advice["basis"], string> = {
  estimatedDemand: "Predictions are for the traffic that Weir inferred from the counters when you asked.",
  givenDemand: "Predictions are for the traffic that was given.",
  assumedAllToAll: "With no traffic to go by, predictions are for all hosts of the main role sending to each other.",
};

interface Props {
  status: Status;
  advice: Advice;
  applicable: boolean;
}

/** What the advice comes to, the gain predicted and measured, and the buttons that act on it. */
export function Conclusion({ status, advice, applicable }: Props) {
  const { label, tone } = standing(status);
  const { before, after, steps } = advice;
  const checks = checksOf(advice);
  const passed = checks.filter(({ result }) => result === "passed").length;
  const times = { Asked: status.asked, "in force": status.applied, until: status.replaced };
  return (
    <Panel
      title={`Advice ${status.number}`}
      testId="advice"
      marks={<Badge tone={tone}>{label}</Badge>}
      actions={
        <span className="muted">
          {Object.entries(times)
            .flatMap(([what, time]) => (time ? `${what} ${moment(nanos(time))}` : []))
            .join(", ")}
        </span>
      }
    >
      <div className="panel-body form">
        <p className="advice-headline" role="status">
          {headline(status)}
        </p>
        {status.staleReason && <p className="banner">{status.staleReason} Ask again instead of loading it.</p>}
        <div className="advice-gains">
          <section aria-label="Predicted">
            <h3>
              Predicted <Provenance of="estimated" />
            </h3>
            <dl>
              <Shift label="Job speed" before={steps && before?.jobSpeed} after={after.jobSpeed} />
              <Shift label="Load on the fullest link" before={steps && before?.worstLoad} after={after.worstLoad} />
              <Figure
                label="Safety checks passed"
                value={`${passed} of ${checks.length}`}
                warning={passed < checks.length}
              />
            </dl>
          </section>
          {steps && <Measured status={status} />}
        </div>
        {steps && <Actions status={status} advice={advice} applicable={applicable} />}
        <ul className="advice-notes muted">
          {advice.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
          {!before && <li>Weir has no usable tables of this fabric to compare with, so no gain is predicted.</li>}
          <li>{BASES[advice.basis]} A job speed of 100% means that the network holds no job back.</li>
          {status.measured && (
            <li>
              The measured speed comes from wait counters, and includes whatever else changed meanwhile. Compare its
              direction and rough size with the prediction.
            </li>
          )}
        </ul>
      </div>
    </Panel>
  );
}

function Measured({ status: { state, measured, provenance } }: { status: Status }) {
  return (
    <section aria-label="Measured">
      <h3>Measured {measured && <Provenance of={provenance} />}</h3>
      {measured ? (
        <dl>
          <Shift label="Job speed" before={measured.before.jobSpeed} after={measured.after.jobSpeed} />
          <div className="figure">
            <dt>Bandwidth lost in the whole fabric</dt>
            <dd>
              <span className="muted">{gbps(measured.before.lostGbps)} → </span>
              {gbps(measured.after.lostGbps)}
            </dd>
          </div>
        </dl>
      ) : (
        <p className="muted">
          {state === "applied"
            ? "The switches hold the tables. Measuring the gain takes up to 16 sweeps…"
            : state === "replaced"
              ? "The tables were replaced before the gain could be measured."
              : "Weir measures the gain once it finds these tables in the switches."}
        </p>
      )}
    </section>
  );
}

function Actions({ status, advice, applicable }: Props) {
  const file = useFiles(status.number);
  const apply = useApply();
  const takeBack = useTakeBack();
  const inForce = status.state === "applied";
  const action = inForce ? takeBack : apply;
  // The state follows only when a sweep has found the tables in the switches.
  const awaited = action.isPending || (action.data?.state === status.state && action.data.applied === status.applied);
  return (
    <>
      <div className="row">
        {applicable && (
          <button
            className={inForce ? undefined : "primary"}
            disabled={awaited || (status.stale && !inForce)}
            onClick={() => action.mutate(status.number)}
          >
            {inForce ? <Undo2 /> : <Play />} {inForce ? "Take it back" : "Apply to the simulated fabric"}
          </button>
        )}
        <a
          className={applicable || inForce || status.stale ? "button" : "button primary"}
          href={file("tables")}
          download
        >
          <Download /> Download the tables
        </a>
        {advice.transition && (
          <a className="button" href={file("previous-tables")} download>
            <Download /> Download the way back
          </a>
        )}
        <button onClick={() => document.querySelector(".advice-steps")?.scrollIntoView()}>Show the commands</button>
        {awaited && <span role="status">Waiting for the next sweep…</span>}
      </div>
      <Refusal of={action} />
    </>
  );
}

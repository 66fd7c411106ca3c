import { Badge, Figure, Panel, Provenance } from "../../design/parts";
import { moment, nanos } from "../../time/instant";
import { bandwidth, count, counted, times, UNKNOWN } from "../../units/format";
import { Actions } from "./Actions";
import { checksOf } from "./checks";
import type { Advice, Status } from "./queries";
import { Shift } from "./Shift";
import { headline, isApproved, standing } from "./story";

const BASES: Record<Advice["basis"], string> = {
  estimatedDemand: "Predictions are for the traffic that Weir inferred from the counters.",
  givenDemand: "Predictions are for the traffic that was given.",
  assumedAllToAll: "With no traffic to go by, predictions are for all hosts of the main role sending to each other.",
};

/** What the advice comes to, the gain predicted and measured, and the buttons that act on it. */
export function Conclusion({ status, advice }: { status: Status; advice: Advice }) {
  const { label, tone } = standing(status);
  const { before, after, steps } = advice;
  const stages = advice.transition?.stages;
  const checks = checksOf(advice).filter(({ result }) => result !== "asBefore");
  const passed = checks.filter(({ result }) => result === "passed").length;
  const { approval } = status;
  const approvedBy = approval?.by ? `approved by ${approval.by}` : "approved";
  const moments = {
    Asked: status.asked,
    [approvedBy]: approval?.at,
    "in force": status.applied,
    until: status.replaced,
  };
  return (
    <Panel
      title={`Advice ${status.number}`}
      testId="advice"
      marks={<Badge tone={tone}>{label}</Badge>}
      actions={
        <span className="muted">
          {Object.entries(moments)
            .flatMap(([what, time]) => (time ? `${what} ${moment(nanos(time))}` : []))
            .join(", ")}
        </span>
      }
    >
      <div className="panel-body form">
        <p className="advice-headline" role="status">
          {headline(status)}
        </p>
        {approval?.ended && <p className={tone === "bad" ? "banner bad" : undefined}>{approval.ended.reason}</p>}
        {status.staleReason && !isApproved(status) && (
          <p className="banner">{status.staleReason} Ask again instead of loading it.</p>
        )}
        <div className="advice-gains">
          <section aria-label="Predicted">
            <h3>
              Predicted <Provenance of="estimated" />
            </h3>
            <dl>
              <Shift label="Mean stretch" before={steps && before?.stretch} after={after.stretch} format={times} />
              <Shift label="Load on the fullest link" before={steps && before?.worstLoad} after={after.worstLoad} />
              <Shift
                label="Overloaded links between switches"
                before={steps && advice.overloadedLinks.before}
                after={advice.overloadedLinks.after}
                format={(links) => (links == null ? UNKNOWN : count(links))}
              />
              <Figure
                label="Safety checks passed"
                value={`${passed} of ${checks.length}`}
                warning={passed < checks.length}
              />
              {steps && stages ? <Figure label="Loaded in" value={counted(stages, "stage")} /> : null}
            </dl>
          </section>
          {steps && <Measured status={status} />}
        </div>
        {steps && <Actions status={status} advice={advice} />}
        <ul className="advice-notes muted">
          {advice.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
          {!before && <li>Weir has no usable tables of this fabric to compare with, so no gain is predicted.</li>}
          {advice.basis === "estimatedDemand" && status.trafficFrom && status.trafficTo && (
            <li>
              It rests on the counters from {moment(nanos(status.trafficFrom))} to {moment(nanos(status.trafficTo))}.
            </li>
          )}
          <li>
            {BASES[advice.basis]} Stretch is how many times longer a job's communication takes than on a free fabric.
          </li>
          {status.measured && (
            <li>
              The measurement includes whatever else changed meanwhile. Traffic gains less than stretch where jobs also
              spend time computing.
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
          <Shift label="Mean stretch" before={measured.before.stretch} after={measured.after.stretch} format={times} />
          <Shift
            label="These jobs' traffic"
            before={measured.before.sentGbps}
            after={measured.after.sentGbps}
            format={bandwidth}
          />
        </dl>
      ) : (
        <p className="muted">
          {state === "applied"
            ? "The switches hold the tables. Measuring the gain takes up to 16 sweeps…"
            : state === "replaced"
              ? "The tables were replaced before the gain could be measured."
              : "Weir measures the gain once the switches hold these tables."}
        </p>
      )}
    </section>
  );
}

import type { Schema } from "../../api/types";
import { Provenance } from "../../design/parts";
import { JobName } from "../../shell/names";
import { count, times } from "../../units/format";
import { Shift } from "./Shift";
import { stretchRange } from "./story";

const NAMED_JOBS = 8;

/** What a change of cables or hosts is predicted to do, with the jobs that it touches most. */
export function Forecast({ prediction }: { prediction: Schema<"PredictionJson"> | null }) {
  if (!prediction) return <p className="muted">Stretch is not predicted for this.</p>;
  const { before, after } = prediction;
  const was = new Map(before.jobs.map((job) => [job.id, job]));
  const touched = after.jobs
    .map((to) => ({ to, from: was.get(to.id) ?? to }))
    .filter(({ from, to }) => stretchRange(from) !== stretchRange(to))
    .sort((a, b) => Math.abs(b.to.speed - b.from.speed) - Math.abs(a.to.speed - a.from.speed));
  return (
    <div className="stack">
      <div className="advice-shifts">
        <dl>
          {after.jobSpeed > 0 && (
            <Shift label="Mean stretch" before={before.stretch} after={after.stretch} format={times} />
          )}
          <Shift label="Load on the fullest link" before={before.worstLoad} after={after.worstLoad} />
        </dl>
        <Provenance of={prediction.provenance} />
      </div>
      {touched.length === 0 && <p className="muted">No job's stretch changes.</p>}
      {touched.slice(0, NAMED_JOBS).map(({ from, to }) => (
        <p key={to.id}>
          Job <JobName id={to.id} />{" "}
          {to.speed === 0
            ? "would stop."
            : `has a stretch of ${stretchRange(from)}, and would have ${stretchRange(to)}.`}
        </p>
      ))}
      {touched.length > NAMED_JOBS && <p className="muted">And {count(touched.length - NAMED_JOBS)} more.</p>}
    </div>
  );
}

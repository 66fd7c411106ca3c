import type { Schema } from "../../api/types";
import { Provenance } from "../../design/parts";
import { JobName } from "../../shell/names";
import { count } from "../../units/format";
import { Shift } from "./Shift";
import { roughly } from "./story";

const NAMED_JOBS = 8;

/** What a change of cables or hosts is predicted to do, with the jobs that it touches most. */
export function Forecast({ prediction }: { prediction: Schema<"PredictionJson"> | null }) {
  if (!prediction) return <p className="muted">Job speeds are not predicted for this.</p>;
  const { before, after } = prediction;
  const touched = Object.entries(after.speedByJob)
    .map(([id, to]) => ({ id, to, from: before.speedByJob[id] ?? to }))
    .filter(({ from, to }) => roughly(from) !== roughly(to))
    .sort((a, b) => Math.abs(b.to - b.from) - Math.abs(a.to - a.from));
  return (
    <div className="stack">
      <div className="advice-shifts">
        <dl>
          <Shift label="Job speed" before={before.jobSpeed} after={after.jobSpeed} />
          <Shift label="Load on the fullest link" before={before.worstLoad} after={after.worstLoad} />
        </dl>
        <Provenance of={prediction.provenance} />
      </div>
      {touched.length === 0 && <p className="muted">No job changes speed.</p>}
      {touched.slice(0, NAMED_JOBS).map(({ id, from, to }) => (
        <p key={id}>
          Job <JobName id={id} /> {to < from ? "slows" : "speeds up"} from {roughly(from)} to {roughly(to)}.
        </p>
      ))}
      {touched.length > NAMED_JOBS && <p className="muted">And {count(touched.length - NAMED_JOBS)} more.</p>}
    </div>
  );
}

import { roughly } from "./story";

type Share = number | null | undefined;

/** A share before and after a change, inside a `dl`. */
export function Shift({ label, before, after }: { label: string; before: Share; after: Share }) {
  const same = roughly(before) === roughly(after);
  return (
    <div className="figure">
      <dt>{label}</dt>
      <dd>
        {before != null && !same && <span className="muted">{roughly(before)} → </span>}
        {roughly(after)}
        {before != null && same && <small>unchanged</small>}
      </dd>
    </div>
  );
}

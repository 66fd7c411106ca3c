import { roughly } from "./story";

interface Props {
  label: string;
  before: number | null | undefined;
  after: number | null | undefined;
  format?: typeof roughly;
}

/** A figure before and after a change, inside a `dl`. */
export function Shift({ label, before, after, format = roughly }: Props) {
  const same = format(before) === format(after);
  return (
    <div className="figure">
      <dt>{label}</dt>
      <dd>
        {before != null && !same && <span className="muted">{format(before)} → </span>}
        {format(after)}
        {before != null && same && <small>unchanged</small>}
      </dd>
    </div>
  );
}

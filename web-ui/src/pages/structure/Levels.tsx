import { Fragment } from "react";
import { Panel } from "../../design/parts";
import { count, counted } from "../../units/format";
import { capacity, levelName, ratio, type Structure } from "./wording";

const MOST_MARKS = 600;

/** The levels from the top down: a mark for each switch, and between levels a band as wide as the capacity. */
export function Levels({ structure: { levels, adapters } }: { structure: Structure }) {
  const widest = Math.max(...levels.flatMap(({ downGbps, upGbps }) => [downGbps ?? 0, upGbps ?? 0]));
  const band = (label: string, gbps: number | null | undefined) => (
    <li className="band">
      <span className="muted">{label}</span>
      <span aria-hidden>{gbps ? <i style={{ width: `${(gbps / widest) * 100}%` }} /> : null}</span>
      <span>{capacity(gbps)}</span>
    </li>
  );
  return (
    <Panel title="Levels, and the capacity between them">
      <ul className="levels panel-body">
        {levels.toReversed().map((level) => (
          <Fragment key={level.level}>
            {levels.length === 1 && level.switches > 1 && band("Between switches", level.upGbps)}
            <li>
              <span>
                <strong>{levelName(level.level, levels.length)}</strong> {count(level.switches)}
              </span>
              <span className="marks" aria-hidden>
                {Array.from({ length: Math.min(level.switches, MOST_MARKS) }, (_, index) => (
                  <i key={index} />
                ))}
                {level.switches > MOST_MARKS && "…"}
              </span>
              <span>{level.oversubscription != null && `${ratio(level.oversubscription)} down to up`}</span>
              {level.worstSwitch && ratio(level.worstOversubscription) !== ratio(level.oversubscription) && (
                <small className="muted">
                  Tightest: {level.worstSwitch}, at {ratio(level.worstOversubscription)}
                </small>
              )}
            </li>
            {band(level.level === 1 ? "To hosts" : "Inter-switch links", level.downGbps)}
          </Fragment>
        ))}
        <li>
          <strong>{counted(adapters, "adapter")}</strong>
        </li>
      </ul>
    </Panel>
  );
}

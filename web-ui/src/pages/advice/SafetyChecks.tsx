import { Badge, Panel } from "../../design/parts";
import { checksOf } from "./checks";
import type { Advice } from "./queries";

const RESULTS = {
  passed: <Badge tone="good">Passed</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
  unchecked: <Badge tone="warning">Not checked</Badge>,
  asBefore: <Badge>There before</Badge>,
};

export function SafetyChecks({ advice }: { advice: Advice }) {
  return (
    <Panel title={advice.steps ? "Safety checks" : "Safety of the tables in force"} testId="safety">
      <ul className="advice-items">
        {checksOf(advice).map(({ claim, result, details }) => (
          <li key={claim}>
            <div className="advice-check">
              {claim} {RESULTS[result]}
            </div>
            {details.map((detail) => (
              <p key={detail} className="muted">
                {detail}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

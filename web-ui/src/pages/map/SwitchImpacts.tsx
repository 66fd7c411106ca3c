import { useImpacts } from "../../api/queries";
import type { Fabric, Impacts, SwitchImpact } from "../../api/types";
import { CloseButton, Figure, Notice, Outdated, Panel, Pending, Provenance } from "../../design/parts";
import { nodeName, UNKNOWN } from "../../units/format";
import { useSelection } from "./selection";

const BANDS = ["benign", "mixed", "adversarial"] as const;

export function SwitchImpacts({ fabric, guid }: { fabric: Fabric; guid: string }) {
  const [, select] = useSelection();
  const impacts = useImpacts();
  const impact = impacts.data?.switches.find((each) => each.guid === guid);
  const exact = impacts.data?.provenance === "simulated";

  function content() {
    if (impacts.data === undefined) return <Pending what="the impacts" query={impacts} />;
    if (impacts.data === null) return <Notice title="Waiting for the second sweep" />;
    if (!impact) return <Notice title="The last sweep has no such switch" />;
    return <Region impact={impact} bounds={impacts.data.bounds} exact={exact} />;
  }

  return (
    <Panel
      title={`Switch ${nodeName(impact ?? { guid })}`}
      className="detail"
      testId="switch-impacts"
      marks={
        <>
          {!exact && <Provenance of="estimated" />}
          <Provenance of={fabric.provenance} />
        </>
      }
      actions={
        <>
          <code className="muted">{guid}</code>
          <CloseButton onClick={() => select(undefined)} />
        </>
      }
    >
      <Outdated what="the impacts" query={impacts} />
      {content()}
    </Panel>
  );
}

function Impact({ label, value }: { label: string; value: number | null }) {
  if (value === null) return <Figure label={label} value={UNKNOWN} />;
  return <Figure label={label} value={value.toFixed(2)} note="× link rate" />;
}

function Region({ impact, bounds, exact }: { impact: SwitchImpact; bounds: Impacts["bounds"]; exact: boolean }) {
  const limits = (low: number, high: number) => [`below ${low}`, `${low} to ${high}`, `above ${high}`];
  const [localLimits, globalLimits] = [
    limits(bounds.lowLocal, bounds.highLocal),
    limits(bounds.lowGlobal, bounds.highGlobal),
  ];
  return (
    <div className="detail-body">
      <dl>
        <Impact label="Local impact" value={impact.localImpact} />
        <Impact label="Global impact" value={impact.globalImpact} />
      </dl>
      <table className="regions" aria-label="TPR operating region">
        <thead>
          <tr>
            <td />
            {BANDS.map((band, i) => (
              <th key={band} scope="col">
                Global {band}
                <small>{globalLimits[i]}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {BANDS.map((local, i) => (
            <tr key={local}>
              <th scope="row">
                Local {local}
                <small>{localLimits[i]}</small>
              </th>
              {BANDS.map((global) => {
                const here = local === impact.local && global === impact.global;
                return (
                  <td key={global} aria-current={here}>
                    {here && "This switch"}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted explanation">
        Traffic-pattern-based routing (TPR) tells nine regions apart, by the traffic that starts at a switch (local) and
        the traffic that passes through it (global).{" "}
        {exact
          ? "The simulated routers counted both."
          : "Port counters do not tell destinations apart, so both are estimates."}
      </p>
    </div>
  );
}

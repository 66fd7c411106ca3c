import { heatColor } from "../../design/heat";
import { Badge, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { count, percent } from "../../units/format";
import { hours, tierKey, tierName, type Group, type Report } from "./groups";

/** With less of a tier's time measured than this, its figures may mislead. */
const WELL_COVERED = 0.9;

const along = (share: number) => `${Math.min(share, 1) * 100}%`;

/** The mean as a bar, the 95th percentile as a thinner one and the peak as a dot. The numbers stand beside it. */
function Spread({ group, threshold }: { group: Group; threshold: number }) {
  const { meanUtilization: mean, p95Utilization: p95, peakUtilization: peak } = group;
  if (mean == null || p95 == null || peak == null) return null;
  return (
    <div className="load-spread" aria-hidden>
      <i className="p95" style={{ width: along(p95) }} />
      <i className="mean" style={{ width: along(mean), background: heatColor(Math.max(mean, 0.25)) }} />
      <i className="threshold" style={{ left: along(threshold) }} />
      <i className="peak" style={{ left: along(peak) }} />
    </div>
  );
}

function figure(title: string, of: (group: Group) => number | null | undefined, format = percent): Column<Group> {
  return { title, number: true, cell: (group) => format(of(group)), order: (group) => of(group) ?? null };
}

export function Tiers({ report: { tiers, threshold } }: { report: Report }) {
  const columns: Column<Group>[] = [
    { title: "Tier", cell: (group) => tierName(group, tiers) },
    { title: "Links", number: true, cell: ({ links }) => count(links) },
    { title: "Utilization, 0 to 100%", cell: (group) => <Spread group={group} threshold={threshold} /> },
    figure("Mean", (group) => group.meanUtilization),
    figure("95th pct.", (group) => group.p95Utilization),
    figure("Peak", (group) => group.peakUtilization),
    figure("Mean stall", (group) => group.meanStall),
    ...(tiers.some((group) => group.marked != null) ? [figure("Marked", (group) => group.marked)] : []),
    figure("Any link saturated", (group) => group.saturatedHours, hours),
    figure("Summed over links", (group) => group.saturatedLinkHours, hours),
    {
      title: "Covered",
      number: true,
      cell: ({ coverage }) =>
        (coverage ?? 0) < WELL_COVERED ? <Badge tone="warning">only {percent(coverage)}</Badge> : percent(coverage),
    },
  ];
  const key = "Bar: mean · line: 95th percentile · dot: peak · dashes: saturated";
  return (
    <Panel title="By tier" className="capacity-tiers" actions={<span className="muted">{key}</span>}>
      <Table label="Tiers" columns={columns} rows={tiers} rowKey={tierKey} rowTestId="tier" />
    </Panel>
  );
}

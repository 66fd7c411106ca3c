import { Choice, Meter, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useOption } from "../../shell/address";
import { hours, tierKey, tierName, type Group, type Report } from "./groups";

const FIGURES = {
  mean: { label: "Mean", field: "meanUtilization" },
  p95: { label: "95th percentile", field: "p95Utilization" },
  peak: { label: "Peak", field: "peakUtilization" },
  stall: { label: "Stall", field: "meanStall" },
  saturated: { label: "Time saturated", field: "saturatedHours" },
} as const;

/** One figure for each rail in each tier, so that a rail that carries more than its share stands out. */
export function Rails({ report: { rails, tiers } }: { report: Report }) {
  const [figure, setFigure] = useOption("figure", FIGURES, "mean");
  const { field } = FIGURES[figure];
  const wholes = rails.filter(({ tier }) => tier == null);
  if (wholes.length < 2) {
    return (
      <Panel title="By rail">
        <p className="panel-body muted">No host is known to have several adapters, so there are no rails to compare.</p>
      </Panel>
    );
  }
  const parts = new Map(rails.map((group) => [`${group.rail} ${tierKey(group)}`, group]));
  const column = (tier: Group): Column<Group> => {
    const part = ({ rail }: Group) => parts.get(`${rail} ${tierKey(tier)}`);
    return {
      title: tierName(tier, tiers),
      number: true,
      order: (rail) => part(rail)?.[field] ?? null,
      cell: (rail) => {
        const group = part(rail);
        if (!group) return <span className="muted">no links</span>;
        return figure === "saturated" ? hours(group[field]) : <Meter value={group[field]} />;
      },
    };
  };
  const onRails = tiers.filter((tier) => rails.some((group) => tierKey(group) === tierKey(tier)));
  return (
    <Panel title="By rail" actions={<Choice label="Figure" options={FIGURES} value={figure} onChange={setFigure} />}>
      <Table
        label="Rails"
        columns={[{ title: "Rail", cell: ({ rail }) => `Rail ${rail}` }, ...[wholes[0]!, ...onRails].map(column)]}
        rows={wholes}
        rowKey={({ rail }) => String(rail)}
        rowTestId="rail"
      />
    </Panel>
  );
}

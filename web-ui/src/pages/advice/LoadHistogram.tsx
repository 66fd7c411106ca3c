import { Panel, Provenance } from "../../design/parts";
import { Table } from "../../design/Table";
import { count } from "../../units/format";
import { histogram, type LoadedLink } from "./loads";

export function LoadHistogram({ links, compared }: { links: LoadedLink[]; compared: boolean }) {
  const bins = histogram(links);
  const most = Math.max(1, ...bins.flatMap(({ before, after }) => [before, after]));
  const column = (title: string, side: "before" | "after") => ({
    title,
    cell: (bin: (typeof bins)[number]) => (
      <span className={`advice-bar ${side}`}>
        <i style={{ width: `${(75 * Math.log1p(bin[side])) / Math.log1p(most)}%` }} />
        {count(bin[side])}
      </span>
    ),
  });
  return (
    <Panel title="Links between switches, by load" className="advice-histogram" marks={<Provenance of="estimated" />}>
      <Table
        label="Load histogram"
        rows={bins.toReversed()}
        rowKey={({ label }) => label}
        columns={[
          { title: "Offered load", cell: ({ label }) => label },
          ...(compared ? [column("Before", "before"), column("After", "after")] : [column("Links", "after")]),
        ]}
      />
      <p className="panel-body muted">Each direction counts once. The bars are logarithmic.</p>
    </Panel>
  );
}

import { useMemo } from "react";
import { Badge, Notice, Outdated, Panel, Provenance } from "../../design/parts";
import { Table } from "../../design/Table";
import { portKey } from "../../shell/address";
import { LinkName } from "../../shell/names";
import { overloaded, relief, type LoadedLink } from "./loads";
import { useLatestDiagnosis } from "./queries";
import { fromTo } from "./story";

/** The links that the advice is about, each held against the latest diagnosis: this is where congestion clears. */
export function OverloadedLinks({ links }: { links: LoadedLink[] }) {
  const rows = useMemo(() => overloaded(links), [links]);
  const diagnosis = useLatestDiagnosis();
  const roots = new Set(diagnosis.data?.bottlenecks.map(portKey));

  function now({ end }: LoadedLink) {
    if (!diagnosis.data) return <Badge>Unknown</Badge>;
    return roots.has(portKey(end)) ? <Badge tone="bad">Root of congestion</Badge> : <Badge>Not a root</Badge>;
  }

  return (
    <Panel title="Overloaded links" marks={<Provenance of="estimated" />}>
      <Outdated what="the diagnosis" query={diagnosis} />
      {rows.length === 0 ? (
        <Notice title="No link is offered more than it can carry" />
      ) : (
        <Table
          label="Links that are offered more than they can carry"
          rows={rows}
          rowKey={({ end }) => portKey(end)}
          rowTestId="overloaded-link"
          pageRows={8}
          columns={[
            { title: "Link", cell: ({ end, peer }) => <LinkName end={end} peer={peer} /> },
            {
              title: "Predicted load",
              number: true,
              order: relief,
              cell: ({ before, after }) => fromTo(before, after),
            },
            { title: "Latest diagnosis", cell: now },
          ]}
        />
      )}
    </Panel>
  );
}

import { Panel } from "../../design/parts";
import { Table } from "../../design/Table";
import { NodeName } from "../../shell/names";
import { counted } from "../../units/format";
import type { Advice } from "./queries";

export function Changes({ changes }: { changes: Advice["changes"] }) {
  return (
    <Panel title={counted(changes.length, "change")} className="advice-changes">
      <Table
        label="Changed table entries"
        rows={changes}
        rowKey={({ guid, lid }) => `${guid} ${lid}`}
        pageRows={15}
        columns={[
          {
            title: "Switch",
            order: ({ name }) => name,
            cell: ({ guid, name }) => <NodeName node={{ guid, name, kind: "switch" }} />,
          },
          { title: "Destination", order: (change) => change.destination, cell: (change) => change.destination },
          { title: "LID", number: true, order: ({ lid }) => lid, cell: ({ lid }) => lid },
          { title: "Port", number: true, cell: ({ fromPort, toPort }) => `${portOf(fromPort)} → ${portOf(toPort)}` },
          { title: "Why", cell: ({ reason }) => reason },
        ]}
      />
    </Panel>
  );
}

/** A table marks a missing route with port 255. */
const portOf = (port: number) => (port < 0 || port >= 255 ? "none" : port);

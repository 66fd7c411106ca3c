import type { ReactNode } from "react";
import type { FabricNode, Link, Schema } from "../../api/types";
import { Badge, Loaded, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey } from "../../shell/address";
import { NodeName } from "../../shell/names";
import { portNumber, UNKNOWN } from "../../units/format";
import { useCableHistory } from "../cables/queries";
import { Remark } from "./pieces";
import { useErrorCounts } from "./queries";
import type { Cabled } from "./troubles";

type Count = Schema<"ErrorCountJson">;

interface End {
  node: FabricNode;
  link: Link;
}

interface Row {
  title: string;
  cell: (end: End) => ReactNode;
}

const digits = (text: string) => BigInt(text).toLocaleString("en-US");

function Reading({ of }: { of: Count | undefined }) {
  if (!of) return <span className="muted">not read</span>;
  return (
    <span className="row">
      {digits(of.value)}
      {of.rise !== null && of.rise !== "0" && <Badge tone="bad">+{digits(of.rise)} in this range</Badge>}
      {of.stuck && <Badge tone="warning">stuck at its maximum</Badge>}
      {of.cleared && <Badge>was cleared</Badge>}
    </span>
  );
}

/** Both ends side by side, as a technician needs them, with the error counters that are not zero. */
export function CableEnds({ node, cable }: { node: FabricNode; cable: Cabled }) {
  const errors = useErrorCounts(cable.sending);
  const counts = errors.data ?? [];
  const moved = new Set(counts.filter(({ value, cleared }) => value !== "0" || cleared).map(({ counter }) => counter));
  const quiet = new Set(counts.map(({ counter }) => counter)).size - moved.size;
  const record = useCableHistory(cable.sending).data?.cable;
  const reported = record?.b ? [record.a, record.b] : [];
  const detail = (title: string, field: "location" | "serial"): Row[] => {
    const known = reported.filter((end) => end[field]);
    const cell = ({ link }: End) => known.find((end) => portKey(end) === portKey(link))?.[field] ?? UNKNOWN;
    return known.length > 0 ? [{ title, cell }] : [];
  };
  const rows: Row[] = [
    { title: "Node", cell: (end) => <NodeName node={end.node} /> },
    { title: "Port", cell: ({ link }) => portNumber(link) },
    { title: "GUID", cell: ({ link }) => <code>{link.guid}</code> },
    { title: "Node's LID", cell: (end) => end.node.lid ?? UNKNOWN },
    ...detail("Location", "location"),
    ...detail("Serial number", "serial"),
    ...[...moved].map((title) => ({
      title,
      cell: ({ link }: End) => (
        <Reading of={counts.find((count) => count.counter === title && portKey(count) === portKey(link))} />
      ),
    })),
  ];
  const columns: Column<Row>[] = [
    { title: "Detail", cell: ({ title }) => <span className="muted lookup-unbroken">{title}</span> },
    { title: "This end", cell: ({ cell }) => cell({ node, link: cable.sending }) },
    { title: "Far end", cell: ({ cell }) => cell({ node: cable.peer, link: cable.receiving }) },
  ];
  return (
    <Panel title="Both ends, and their errors">
      <Table label="The ends of the cable" {...{ columns, rows }} rowKey={(row) => row.title} />
      <Loaded what="the error counters" query={errors}>
        {() => (
          <Remark>
            {counts.length === 0
              ? "No error counter was read in this range."
              : quiet > 0 && `The ${moved.size > 0 ? "other " : ""}error counters that were read stand at zero.`}
          </Remark>
        )}
      </Loaded>
    </Panel>
  );
}

import { useMemo } from "react";
import { Link } from "react-router";
import { useDiagnosis } from "../../api/queries";
import { Badge, Meter } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { NodeName } from "../../shell/names";
import { gbps, percent, portNumber } from "../../units/format";
import { partsOf, type Cabled, type Part } from "./troubles";

const PARTS: Record<Part, { label: string; tone: "bad" | "warning"; weight: number }> = {
  fault: { label: "Fault", tone: "bad", weight: 0 },
  root: { label: "Root", tone: "bad", weight: 1 },
  waits: { label: "Waits", tone: "warning", weight: 2 },
};

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Columns that stand before the port's. */
  leading?: Column<Row>[];
}

/** Cables as seen from a switch or host, with both directions of each. */
export function PortTable<Row extends Cabled>({ label, rows, leading = [] }: Props<Row>) {
  const addresses = useAddresses();
  const diagnosis = useDiagnosis().data;
  const parts = useMemo(() => diagnosis && partsOf(diagnosis), [diagnosis]);
  const partOf = ({ sending, receiving }: Row) =>
    [sending, receiving]
      .flatMap((link) => parts?.get(portKey(link)) ?? [])
      .map((part) => PARTS[part])
      .sort((a, b) => a.weight - b.weight)[0];
  const share = (title: string, value: (row: Row) => number | null): Column<Row> => ({
    title,
    cell: (row) => <Meter value={value(row)} />,
    order: value,
    number: true,
  });
  const ifAny = (title: string, value: (row: Row) => number | null): Column<Row>[] =>
    rows.some((row) => value(row) !== null) ? [{ ...share(title, value), cell: (row) => percent(value(row)) }] : [];
  const columns: Column<Row>[] = [
    ...leading,
    {
      title: "Link",
      cell: ({ sending }) => (
        <Link className="lookup-unbroken" to={addresses.link(sending)}>
          {portNumber(sending)}
        </Link>
      ),
      order: ({ sending }) => sending.port,
    },
    {
      title: "Far end",
      cell: ({ peer, receiving }) => (
        <>
          <NodeName node={peer} /> <span className="muted lookup-unbroken">{portNumber(receiving)}</span>
        </>
      ),
      order: ({ peer }) => peer.displayName,
    },
    {
      title: "Rate",
      cell: ({ rate, sending }) => <span title={rate}>{gbps(sending.gbps)}</span>,
      order: ({ sending }) => sending.gbps,
      number: true,
    },
    share("Sending", ({ sending }) => sending.utilization),
    share("Stall", ({ sending }) => sending.stall),
    ...ifAny("Marked", ({ sending }) => sending.marked),
    share("Receiving", ({ receiving }) => receiving.utilization),
    share("Far end's stall", ({ receiving }) => receiving.stall),
    ...ifAny("Far end's marked", ({ receiving }) => receiving.marked),
    {
      title: "Finding",
      cell: (row) => {
        const part = partOf(row);
        return part && <Badge tone={part.tone}>{part.label}</Badge>;
      },
      order: (row) => partOf(row)?.weight ?? null,
    },
  ];
  return <Table {...{ label, columns, rows }} rowKey={(row) => portKey(row.sending)} rowTestId="port" pageRows={80} />;
}

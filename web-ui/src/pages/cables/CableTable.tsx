import { Link } from "react-router";
import { Table, type Column } from "../../design/Table";
import { kindName, placeName, SEVERITIES } from "../../findings/kinds";
import { Severity } from "../../findings/Severity";
import { portKey, useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { LinkName } from "../../shell/names";
import { moment, nanos } from "../../time/instant";
import { CableStanding, NextStep } from "./CableStanding";
import type { Cable } from "./queries";

const sinceOf = ({ since, faults }: Cable) => since ?? faults[0]?.first;

export function CableTable(props: { label: string; cables: Cable[]; onOpen: (cable: Cable) => void }) {
  const addresses = useAddresses();
  const step = Math.min(useFabric().intervalSeconds, 1);
  const columns: Column<Cable>[] = [
    {
      title: "State",
      cell: (cable) => (
        <div className="cable-badges">
          {cable.faults[0] && <Severity of={cable.faults[0].severity} />}
          {cable.b && <CableStanding cable={cable} />}
        </div>
      ),
      order: ({ faults: [worst] }) => (worst ? -SEVERITIES[worst.severity].rank : null),
    },
    { title: "One end", cell: ({ a }) => <CableEnd end={a} />, order: ({ a }) => placeName(a) },
    {
      title: "Other end",
      cell: ({ a, b }) =>
        b ? <CableEnd end={b} /> : <span className="muted">{a.port === 0 ? "whole node" : "unknown"}</span>,
      order: ({ b }) => (b ? placeName(b) : null),
    },
    {
      title: "Cause",
      cell: ({ faults, cause }) => (
        <>
          <strong>{faults.map(({ kind }) => kindName(kind)).join(", ") || "No fault now"}</strong>
          <small>{faults.length === 0 && cause ? `Last: ${cause}` : cause}</small>
        </>
      ),
      order: ({ faults: [worst] }) => (worst ? kindName(worst.kind) : null),
    },
    { title: "What to do", cell: (cable) => <NextStep cable={cable} /> },
    {
      title: "Since",
      number: true,
      cell: (cable) => {
        const since = sinceOf(cable);
        return (
          <>
            {since && moment(nanos(since), step)}
            {cable.b && (
              <small>
                <Link to={addresses.view("map", { link: portKey(cable.a) })}>Show on map</Link>
              </small>
            )}
          </>
        );
      },
      order: (cable) => Date.parse(sinceOf(cable) ?? "") || null,
    },
    {
      title: "Record",
      cell: (cable) =>
        cable.b && (
          <>
            <button aria-label={`Open the record of ${placeName(cable.a)}`} onClick={() => props.onOpen(cable)}>
              Open
            </button>
            {cable.ticket && <small className="cable-ticket">{cable.ticket}</small>}
          </>
        ),
      order: ({ ticket }) => ticket,
    },
  ];
  return (
    <Table
      label={props.label}
      columns={columns}
      rows={props.cables}
      rowKey={({ a, b }) => `${portKey(a)} ${b ? portKey(b) : ""}`}
      rowTestId="fault"
    />
  );
}

function CableEnd({ end }: { end: Cable["a"] }) {
  return (
    <div className="cable-end">
      {end.port === 0 ? placeName(end) : <LinkName end={end} />}
      {end.location && <small>{end.location}</small>}
      {end.serial && <small>Serial {end.serial}</small>}
    </div>
  );
}

import "./cables.css";
import { Download } from "lucide-react";
import { Link } from "react-router";
import { urlOf } from "../../api/client";
import { useDiagnosis } from "../../api/queries";
import type { Fault } from "../../api/types";
import { Loaded, Notice, PageTitle, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { LinkName } from "../../shell/names";
import { moment, nanos } from "../../time/instant";
import { periodOf } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import { counted, duration } from "../../units/format";
import { kindName, placeName, SEVERITIES } from "../../findings/kinds";
import { Severity } from "../../findings/Severity";
import { useFreshness } from "../overview/freshness";
import { countCables, faultKey, worstFirst } from "./faults";

export function CablesPage() {
  const fabric = useFabric();
  const time = useTime();
  const diagnosis = useDiagnosis();
  const { age, late } = useFreshness();
  const faults = diagnosis.data?.faults ?? [];
  return (
    <>
      <PageTitle
        title="Cables"
        marks={
          <>
            {faults.length > 0 && (
              <span className="muted">
                {counted(faults.length, "fault")}, on {counted(countCables(faults), "cable")}
              </span>
            )}
            <Provenance of={fabric.provenance} />
          </>
        }
      >
        {diagnosis.data && (
          <a
            className="button primary"
            download
            href={urlOf("/api/v1/fabrics/{id}/cables.csv", {
              path: { id: fabric.id },
              query: periodOf(time, "moment"),
            })}
          >
            <Download /> Download CSV for the technician
          </a>
        )}
      </PageTitle>
      {late && (
        <p className="banner bad" role="alert">
          No sweep has arrived for {duration(Math.floor(age))}, so this list may be out of date.
        </p>
      )}
      <section className="panel fill cable-list" aria-label="Bad cables">
        <Loaded what="the faults" query={diagnosis}>
          {() =>
            faults.length > 0 ? (
              <FaultTable faults={faults} />
            ) : (
              <Notice title="No bad cable found">
                Weir looks for cables that are slow, gone or moved and, where counters are read, for errors and
                flapping.
              </Notice>
            )
          }
        </Loaded>
      </section>
    </>
  );
}

function FaultTable({ faults }: { faults: Fault[] }) {
  const addresses = useAddresses();
  const step = Math.min(useFabric().intervalSeconds, 1);
  const columns: Column<Fault>[] = [
    {
      title: "Severity",
      cell: ({ severity }) => <Severity of={severity} />,
      order: ({ severity }) => -SEVERITIES[severity].rank,
    },
    { title: "One end", cell: (fault) => <CableEnd end={fault} />, order: placeName },
    {
      title: "Other end",
      cell: ({ peer, port }) =>
        peer ? <CableEnd end={peer} /> : <span className="muted">{port === 0 ? "whole node" : "unknown"}</span>,
      order: ({ peer }) => (peer ? placeName(peer) : null),
    },
    {
      title: "Cause",
      cell: ({ kind, cause }) => (
        <>
          <strong>{kindName(kind)}</strong>
          <small>{cause}</small>
        </>
      ),
      order: ({ kind }) => kindName(kind),
    },
    { title: "What to do", cell: ({ action }) => action },
    {
      title: "Since",
      number: true,
      cell: (fault) => (
        <>
          {moment(nanos(fault.first), step)}
          {fault.peer && (
            <small>
              <Link to={addresses.view("map", { link: portKey(fault) })}>Show on map</Link>
            </small>
          )}
        </>
      ),
      order: ({ first }) => Number(nanos(first)),
    },
  ];
  return (
    <Table label="List of faults" columns={columns} rows={worstFirst(faults)} rowKey={faultKey} rowTestId="fault" />
  );
}

function CableEnd({ end }: { end: NonNullable<Fault["peer"]> }) {
  return (
    <div className="cable-end">
      {end.port === 0 ? placeName(end) : <LinkName end={end} />}
      {end.location && <small>{end.location}</small>}
      {end.serial && <small>Serial {end.serial}</small>}
    </div>
  );
}

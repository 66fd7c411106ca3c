import { useMemo } from "react";
import { Link } from "react-router";
import { useFabrics } from "../../api/queries";
import { Badge, Figure, Panel, type Tone } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { count, counted } from "../../units/format";
import { Cause } from "./Cause";
import { useReplays } from "./queries";
import { entrance, Progress } from "./Recordings";
import { fileReports, type FileReport } from "./report";
import { startOver, type Inspection, type Upload } from "./upload";

const OUTCOMES: Record<FileReport["outcome"], [Tone, string]> = {
  read: ["good", "Read"],
  warned: ["warning", "Read, with warnings"],
  unread: ["bad", "Not read"],
};

const WARNINGS_SHOWN = 3;
const HOSTS_SHOWN = 10;

const COLUMNS: Column<FileReport>[] = [
  { title: "File", cell: ({ name }) => name, order: ({ name }) => name },
  { title: "Result", cell: ({ outcome }) => <Badge tone={OUTCOMES[outcome][0]}>{OUTCOMES[outcome][1]}</Badge> },
  { title: "Read as", cell: ({ format }) => format, order: ({ format }) => format },
  {
    title: "Line and cause",
    cell: ({ warnings }) => (
      <>
        <Warnings warnings={warnings.slice(0, WARNINGS_SHOWN)} />
        {warnings.length > WARNINGS_SHOWN && (
          <details>
            <summary>{count(warnings.length - WARNINGS_SHOWN)} more</summary>
            <Warnings warnings={warnings.slice(WARNINGS_SHOWN)} />
          </details>
        )}
      </>
    ),
  },
];

function Warnings({ warnings }: Pick<FileReport, "warnings">) {
  return warnings.map(({ line, message }, index) => (
    <div key={index}>
      {line > 0 && <span className="muted">Line {line}: </span>}
      <Cause message={message} />
    </div>
  ));
}

export function UploadReport({ id, parcelName, inspection }: Extract<Upload, { step: "read" }>) {
  const replay = useReplays().data?.find(({ fabric }) => fabric === id);
  const arrived = useFabrics().data?.some((fabric) => fabric.id === id);
  const playing = !replay || replay.state === "playing";
  // Dumps are stored in moments, and only then is it known whether they hold traffic. A trace is watched as it plays.
  const ready = replay && arrived && !(inspection && playing);
  return (
    <Panel
      title={`Fabric ${id}, from ${parcelName}`}
      className="upload-report"
      testId="upload-report"
      actions={
        <>
          <button onClick={startOver}>Add other files</button>
          {ready ? (
            <Link className="button primary" to={entrance(replay)}>
              Open the fabric
            </Link>
          ) : (
            playing && <button disabled>Storing the fabric…</button>
          )}
        </>
      }
    >
      {replay && (!inspection || replay.ending) && (
        <div className="panel-body">
          <Progress replay={replay} />
        </div>
      )}
      {inspection && (
        <Contents inspection={inspection} parcelName={parcelName} sweeps={playing ? undefined : replay.sweeps} />
      )}
    </Panel>
  );
}

function Contents({ inspection, parcelName, sweeps }: { inspection: Inspection; parcelName: string; sweeps?: number }) {
  const { counts, files, warnings, unmatchedHosts } = inspection;
  const rows = useMemo(() => fileReports(inspection, parcelName), [inspection, parcelName]);
  const found = (value: number) => (value > 0 ? count(value) : "none");
  const lacks = [
    sweeps !== undefined && sweeps < 2 && "Load and congestion need the counters of two or more sweeps.",
    counts.routeEntries === 0 && "Paths and the check of the routes need forwarding tables.",
    counts.jobs === 0 && "Verdicts on jobs need a list of jobs.",
  ].filter(Boolean);
  return (
    <>
      <div className="panel-body stack">
        <p className="headline" role="status">
          Read {count(files.filter(({ format }) => format).length)} of {counted(files.length, "file")}
          {warnings.length > 0 && `, with ${counted(warnings.length, "warning")}`}.
        </p>
        <dl className="figures">
          <Figure label="Switches" value={found(counts.switches)} />
          <Figure label="Adapters" value={found(counts.adapters)} />
          <Figure label="Cables" value={found(counts.cables)} />
          <Figure label="Forwarding entries" value={found(counts.routeEntries)} />
          <Figure label="Ports with counters" value={found(counts.counterPorts)} />
          <Figure label="Jobs" value={found(counts.jobs)} />
        </dl>
        {lacks.length > 0 && <p className="muted">{lacks.join(" ")}</p>}
        {unmatchedHosts.length > 0 && (
          <p className="banner">
            No adapter matches {counted(unmatchedHosts.length, "host")} of the jobs:{" "}
            {unmatchedHosts.slice(0, HOSTS_SHOWN).join(", ")}
            {unmatchedHosts.length > HOSTS_SHOWN && " and others"}.
          </p>
        )}
      </div>
      <Table
        label="What was read"
        columns={COLUMNS}
        rows={rows}
        rowKey={({ name }) => name}
        rowTestId="file"
        pageRows={15}
      />
    </>
  );
}

import { Link } from "react-router";
import type { Schema } from "../../api/types";
import { Command } from "../../design/Command";
import { Loaded, Notice, Panel, Provenance } from "../../design/parts";
import { Table } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { count, gbps, times } from "../../units/format";
import { Forecast } from "./Forecast";
import { useRemedies } from "./queries";
import { capitalised, fromTo, roughly, whyNoTables } from "./story";

const TITLES: Record<string, string> = {
  disableLink: "Take a link out",
  drainHost: "Drain a host",
  moveJob: "Move a job",
};

/** What can be done without loading tables, and which cables to repair first. */
export function Remedies() {
  const withoutTables = whyNoTables(useFabric());
  return (
    <Loaded what="the remedies" query={useRemedies()}>
      {({ remedies, repairs, notes }) => (
        <>
          <p className="muted advice-ask">
            {withoutTables} These remedies need no tables. Weir never runs their commands.
          </p>
          {remedies.length === 0 && (
            <Panel title="Remedies">
              <Notice title="Weir sees no link to take out, host to drain or job to move" />
            </Panel>
          )}
          {remedies.map((remedy, place) => (
            <Remedy key={`${remedy.kind} ${portKey(remedy)} ${remedy.job}`} remedy={remedy} rank={place + 1} />
          ))}
          {repairs.length > 0 && <Repairs repairs={repairs} />}
          {notes.length > 0 && (
            <Panel title="Also considered">
              <ul className="advice-items">
                {[...new Set(notes)].map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}

function Remedy({ remedy, rank }: { remedy: Schema<"RemedyJson">; rank: number }) {
  const addresses = useAddresses();
  const { kind, job, sentence, remains, prediction, commands, wayBack } = remedy;
  return (
    <Panel
      title={`${rank}. ${TITLES[kind] ?? kind}`}
      testId="remedy"
      actions={
        job ? <Link to={addresses.job(job)}>Open the job</Link> : <Link to={addresses.link(remedy)}>Open the link</Link>
      }
    >
      <div className="panel-body columns advice-remedy">
        <div className="stack">
          <p className="advice-lead">{sentence}</p>
          <p>{remains}</p>
          <Forecast prediction={prediction} />
        </div>
        <div className="stack">
          <Commands title="Commands" commands={commands} />
          <Commands title="The way back" commands={wayBack} />
        </div>
      </div>
    </Panel>
  );
}

function Commands({ title, commands }: { title: string; commands: string[] }) {
  if (commands.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      {commands.map((command) => (
        <Command key={command} text={command} />
      ))}
    </>
  );
}

function Repairs({ repairs }: { repairs: Schema<"RepairJson">[] }) {
  const addresses = useAddresses();
  return (
    <Panel title="Cables to repair, the greatest gain first" marks={<Provenance of="estimated" />}>
      <Table
        label="Repairs"
        rows={repairs}
        rowKey={portKey}
        columns={[
          { title: "Cable", cell: (repair) => <Link to={addresses.link(repair)}>{repair.cable}</Link> },
          { title: "Fault", cell: ({ kind }) => capitalised(kind) },
          { title: "Rate", number: true, cell: (repair) => `${gbps(repair.gbps)} → ${gbps(repair.repairedGbps)}` },
          {
            title: "Mean stretch",
            number: true,
            cell: ({ prediction }) => fromTo(prediction?.before.stretch, prediction?.after.stretch, times),
          },
          { title: "Adapters regained", number: true, cell: (repair) => count(repair.adaptersReconnected) },
          {
            title: "Uplink capacity now",
            cell: ({ uplinks }) => uplinks && `${roughly(uplinks.share)} at ${uplinks.name}`,
          },
        ]}
      />
    </Panel>
  );
}

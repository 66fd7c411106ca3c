import { Download, Square, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { urlOf } from "../../api/client";
import { useFabrics } from "../../api/queries";
import { Badge, Loaded, Panel, Provenance, Refusal, type Tone } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { fabricPath } from "../../shell/address";
import { moment, nanos, seconds } from "../../time/instant";
import { count, counted, duration, percent } from "../../units/format";
import { ConfirmDelete } from "./ConfirmDelete";
import { useCancel, useReplays } from "./queries";
import type { Replay } from "./upload";

const STATES: Record<Replay["state"], [Tone, string]> = {
  playing: ["accent", "Playing"],
  done: ["good", "Complete"],
  cancelled: ["plain", "Cancelled"],
  interrupted: ["warning", "Interrupted"],
  failed: ["bad", "Failed"],
  removed: ["warning", "Removed"],
};

/** One sweep shows no traffic, so the structure is what there is to see. */
export const entrance = ({ fabric, sweeps, state }: Replay) =>
  fabricPath(fabric) + (sweeps < 2 && state !== "playing" ? "/structure" : "");

export function Progress({ replay: { state, progress, ending, fabric } }: { replay: Replay }) {
  const [tone, word]: [Tone, string] = state === "done" && ending ? ["warning", "Played in part"] : STATES[state];
  return (
    <div className="row">
      <Badge tone={tone}>{word}</Badge>
      {state === "playing" && <progress aria-label={`Progress of ${fabric}`} value={progress ?? undefined} />}
      {state === "playing" && progress != null && percent(progress)}
      {ending}
    </div>
  );
}

const covered = ({ firstSweep, lastSweep }: Replay) =>
  firstSweep && lastSweep ? seconds(nanos(lastSweep) - nanos(firstSweep)) : 0;

/** The fabrics that came from files or simulations, newest first. */
export function Recordings() {
  const replays = useReplays();
  const fabrics = new Map(useFabrics().data?.map((fabric) => [fabric.id, fabric]));
  const cancel = useCancel();
  const [doomed, setDoomed] = useState<Replay>();
  if (replays.data?.length === 0) return null;
  const columns: Column<Replay>[] = [
    {
      title: "Fabric",
      order: ({ fabric }) => fabric,
      cell: (replay) => (
        <div className="row">
          {fabrics.has(replay.fabric) ? <Link to={entrance(replay)}>{replay.fabric}</Link> : replay.fabric}
          <Provenance of={fabrics.get(replay.fabric)?.provenance ?? ""} />
        </div>
      ),
    },
    { title: "From", cell: ({ name }) => name },
    { title: "Added", cell: ({ loaded }) => moment(nanos(loaded), 60), order: ({ loaded }) => Date.parse(loaded) },
    { title: "Sweeps", number: true, cell: ({ sweeps }) => count(sweeps), order: ({ sweeps }) => sweeps },
    {
      title: "Covers",
      number: true,
      cell: (each) => (covered(each) > 0 ? duration(covered(each)) : "–"),
      order: covered,
    },
    { title: "State", cell: (replay) => <Progress replay={replay} /> },
    {
      title: "Actions",
      number: true,
      cell: (replay) => (
        <div className="row-actions">
          {replay.state === "playing" && (
            <button
              disabled={cancel.isPending}
              title="Stop, and keep what has played"
              onClick={() => cancel.mutate(replay.fabric)}
            >
              <Square /> Cancel
            </button>
          )}
          {fabrics.has(replay.fabric) && (
            <a
              className="button"
              download
              title="Save as a trace"
              href={urlOf("/api/v1/fabrics/{id}/trace", { path: { id: replay.fabric } })}
            >
              <Download /> Export
            </a>
          )}
          <button onClick={() => setDoomed(replay)}>
            <Trash2 /> Delete
          </button>
        </div>
      ),
    },
  ];
  return (
    <Panel title="Uploaded and replayed fabrics">
      <Refusal of={cancel} />
      <Loaded what="the uploads" query={replays}>
        {(all) => (
          <Table
            label="Uploads and replays"
            columns={columns}
            rows={all.toSorted((a, b) => Date.parse(b.loaded) - Date.parse(a.loaded))}
            rowKey={({ fabric }) => fabric}
            rowTestId="recording"
            pageRows={10}
          />
        )}
      </Loaded>
      <p className="panel-body muted">
        These stay until they are deleted, or until monitoring needs their room in the disk budget. This list then says
        so.
      </p>
      {doomed && (
        <ConfirmDelete fabric={doomed.fabric} onClose={() => setDoomed(undefined)}>
          <p>
            Weir forgets this fabric, with its {counted(doomed.sweeps, "sweep")}, for everyone. This cannot be undone.
          </p>
        </ConfirmDelete>
      )}
    </Panel>
  );
}

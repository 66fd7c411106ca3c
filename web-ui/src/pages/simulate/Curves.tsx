import { Download, Play } from "lucide-react";
import { urlOf } from "../../api/client";
import type { Schema } from "../../api/types";
import { CurveChart } from "../../charts/CurveChart";
import { Badge, Figure, Loaded, Panel, Refusal } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useParameter } from "../../shell/address";
import { UNKNOWN, significant } from "../../units/format";
import { LATENCY, LOAD, THROUGHPUT, withMargin } from "./figures";
import { useReplay, useTask } from "./queries";
import type { Settings } from "./settings";
import { TaskHeading } from "./TaskHeading";

type Simulation = Schema<"SimulationJson">;
type Swept = Schema<"SweptCurveJson">;
type Outcome = Schema<"OutcomeJson">;

interface Props {
  id: string;
  onAdvise: (settings: Partial<Settings>) => void;
}

const rising = ({ points }: Swept) => points.toSorted((a, b) => a.load - b.load);

export function Curves({ id, onAdvise }: Props) {
  return (
    <Loaded what="the simulation" query={useTask("curves", id)}>
      {(simulation) => (
        <>
          <TaskHeading
            kind="curves"
            task={simulation.task}
            title={`${simulation.traffic} traffic on ${simulation.network}`}
          >
            <a className="button" href={urlOf("/api/v1/simulations/{id}/curves.csv", { path: { id } })} download>
              <Download /> CSV
            </a>
            <a
              className="button"
              href={urlOf("/api/v1/simulations/{id}/plot.svg", { path: { id } })}
              download={`simulation-${id}.svg`}
            >
              <Download /> SVG
            </a>
          </TaskHeading>
          {simulation.deadlock && <Deadlock cycle={simulation.deadlock.cycle} />}
          <dl className="figures">
            {simulation.curves.map((curve) => (
              <Carried key={curve.routing} curve={curve} />
            ))}
          </dl>
          <Charts curves={simulation.curves} />
          <Runs simulation={simulation} onAdvise={onAdvise} />
        </>
      )}
    </Loaded>
  );
}

function Carried({ curve }: { curve: Swept }) {
  const label = `Load that ${curve.routing} carries`;
  if (curve.saturation) {
    const { sustained, saturated } = curve.saturation;
    const value = sustained === null ? `below ${significant(saturated)}` : significant(sustained);
    return <Figure label={label} value={value} note={`saturated at ${significant(saturated)}`} />;
  }
  const highest = rising(curve).findLast(({ saturated }) => !saturated);
  return <Figure label={label} value={highest ? significant(highest.load) : UNKNOWN} note={highest && "or more"} />;
}

function Charts({ curves }: { curves: Swept[] }) {
  const latency = curves.map((curve) => ({
    label: curve.routing,
    markAt: curve.saturation?.saturated,
    points: rising(curve).map((run) => ({
      x: run.load,
      y: run.saturated ? null : run.latency,
      margin: run.saturated ? null : run.latencyMargin,
    })),
  }));
  const throughput = curves.map((curve) => ({
    label: curve.routing,
    points: rising(curve).map((run) => ({ x: run.load, y: run.accepted, margin: run.acceptedMargin })),
  }));
  return (
    <div className="columns curves">
      <Panel title="Latency">
        <CurveChart curves={latency} x={LOAD} y={LATENCY} note="Upright lines: saturation" />
      </Panel>
      <Panel title="Throughput">
        <CurveChart curves={throughput} x={LOAD} y={THROUGHPUT} note="Whiskers: 95% intervals" />
      </Panel>
    </div>
  );
}

function Deadlock({ cycle }: { cycle: Schema<"WaitJson">[] }) {
  return (
    <Panel title="The cycle of the deadlock">
      <Table
        label="Channels that wait for each other"
        rows={cycle}
        rowKey={(wait) => cycle.indexOf(wait)}
        columns={[
          { title: "From", cell: ({ from }) => from },
          { title: "To", cell: ({ to }) => to },
          { title: "Virtual channel", number: true, cell: ({ vc }) => vc },
        ]}
      />
    </Panel>
  );
}

/** The settings that a curve ran with, for advice at one of its loads. */
function adviceOn({ network, fabric, traffic }: Simulation, { settings }: Swept, load: number): Partial<Settings> {
  const fields = [
    "threshold",
    "regions",
    "buffer",
    "packetFlits",
    "switching",
    "speedup",
    "routerDelay",
    "linkDelay",
    "seed",
  ] as const;
  const adaptive = settings.threshold !== null || Boolean(settings.regions);
  return {
    ...Object.fromEntries(fields.map((field) => [field, String(settings[field] ?? "")])),
    ...(fabric ? { fabric } : { network, fabric: "" }),
    // Another routing's channels may be too few for UGAL.
    vcs: adaptive ? String(settings.vcs) : "",
    routing: adaptive ? settings.routing : "",
    traffic,
    load: String(load),
  };
}

function Runs({ simulation, onAdvise }: { simulation: Simulation; onAdvise: Props["onAdvise"] }) {
  const [shown, show] = useParameter("curve");
  const replay = useReplay(simulation.task.id);
  const curve = simulation.curves.find(({ routing }) => routing === shown) ?? simulation.curves.at(-1);
  if (!curve) return null;
  const routing = curve.routing as Schema<"Algorithm">;
  const columns: Column<Outcome>[] = [
    { title: "Load", number: true, cell: ({ load }) => significant(load) },
    {
      title: "Latency (cycles)",
      number: true,
      cell: (run) =>
        run.saturated ? <Badge tone="warning">Saturated</Badge> : withMargin(run.latency, run.latencyMargin, 2),
    },
    {
      title: "99th percentile",
      number: true,
      cell: (run) => (run.saturated ? "" : withMargin(run.latency99, null, 0)),
    },
    { title: "Throughput", number: true, cell: (run) => withMargin(run.accepted, run.acceptedMargin, 3) },
    { title: "Hops", number: true, cell: ({ hops }) => withMargin(hops, null, 2) },
    {
      title: "At this load",
      number: true,
      cell: ({ load }) => (
        <span className="run-actions">
          <button onClick={() => onAdvise(adviceOn(simulation, curve, load))}>Find UGAL threshold</button>
          <button disabled={replay.isPending} onClick={() => replay.play({ routing, load })}>
            <Play /> Replay on the map
          </button>
          <a
            className="button"
            download
            href={urlOf("/api/v1/simulations/{id}/trace", {
              path: { id: simulation.task.id },
              query: { routing, load },
            })}
          >
            <Download /> Trace
          </a>
        </span>
      ),
    },
  ];
  const actions = (
    <>
      <span className="muted" role="status">
        {replay.isPending && "Recording the run…"}
      </span>
      <select aria-label="Routing shown" value={routing} onChange={(event) => show(event.target.value)}>
        {simulation.curves.map((each) => (
          <option key={each.routing}>{each.routing}</option>
        ))}
      </select>
    </>
  );
  return (
    <Panel title="Runs" className="runs" actions={actions}>
      <Refusal of={replay} />
      <Table
        label={`Runs of ${routing}`}
        columns={columns}
        rows={rising(curve)}
        rowKey={({ load }) => load}
        rowTestId="run"
      />
    </Panel>
  );
}

import type { Schema } from "../../api/types";
import { CurveChart, type Scale } from "../../charts/CurveChart";
import { Figure, Loaded, Notice, Panel } from "../../design/parts";
import { Table } from "../../design/Table";
import { count, duration, gbps, significant } from "../../units/format";
import { useTask } from "./queries";
import { TaskHeading } from "./TaskHeading";

function sizeText(bytes: number): string {
  if (bytes < 2 ** 10) return `${count(Math.round(bytes))} B`;
  return bytes < 2 ** 20 ? `${significant(bytes / 2 ** 10)} KiB` : `${significant(bytes / 2 ** 20)} MiB`;
}

const SIZE: Scale = { title: "Message size", whole: true, format: (power) => sizeText(2 ** power) };

export function Messages({ id }: { id: string }) {
  return (
    <Loaded what="the message run" query={useTask("messages", id)}>
      {({ task, network, result }) => (
        <>
          <TaskHeading kind="messages" task={task} title={`Messages on ${network}`} />
          {result ? <Result result={result} /> : <Notice title={task.ended ? "No result" : "Sending messages…"} />}
        </>
      )}
    </Loaded>
  );
}

function Result({ result: { settings, sizes, collective } }: { result: Schema<"MessagesJson"> }) {
  if (collective) {
    return (
      <dl className="figures">
        <Figure
          label={collective.name}
          value={sizeText(collective.bytes)}
          note={`on ${count(collective.ranks)} ranks`}
        />
        <Figure label="Completion" value={duration(collective.completionMicros / 1e6)} />
        <Figure label="Bus bandwidth" value={gbps(collective.busGbps)} />
      </dl>
    );
  }
  const rising = (sizes ?? []).toSorted((a, b) => a.bytes - b.bytes);
  const curves = (of: "latencyMicros" | "gbps") => [
    {
      label: `${settings.operation} on ${settings.preset}, ${settings.routing} routing`,
      points: rising.map((size) => ({ x: Math.log2(Math.max(size.bytes, 1)), y: size[of] })),
    },
  ];
  return (
    <>
      <div className="columns curves">
        <Panel title="Latency">
          <CurveChart curves={curves("latencyMicros")} x={SIZE} y={{ title: "Latency (µs)", format: significant }} />
        </Panel>
        <Panel title="Bandwidth">
          <CurveChart curves={curves("gbps")} x={SIZE} y={{ title: "Bandwidth (Gb/s)", format: significant }} />
        </Panel>
      </div>
      <Panel title="Sizes" className="runs">
        <Table
          label="Latency and bandwidth by size"
          rows={rising}
          rowKey={({ bytes }) => bytes}
          columns={[
            { title: "Size", cell: ({ bytes }) => sizeText(bytes) },
            { title: "Latency", number: true, cell: ({ latencyMicros }) => duration(latencyMicros / 1e6) },
            { title: "Bandwidth", number: true, cell: (size) => gbps(size.gbps) },
          ]}
        />
      </Panel>
    </>
  );
}

import type { ReactNode } from "react";
import type { Link, Schema } from "../../api/types";
import { Loaded, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey } from "../../shell/address";
import { moment, nanos } from "../../time/instant";
import { count, counted, portName, UNKNOWN } from "../../units/format";
import { Remark } from "./pieces";
import { useSignal } from "./queries";
import { GAUGES, trendPoints, type Day, type Gauge } from "./signal";
import type { Cabled } from "./troubles";
import "./signal.css";

type Signal = Schema<"SignalJson">;

interface Row {
  title: string;
  /** Nothing, where this end has no such figure. */
  cell: (end: Signal) => ReactNode;
}

const DAY_MS = 86_400_000;
const [WIDTH, HEIGHT] = [120, 24];

function Trend({ days, gauge }: { days: Day[]; gauge: Gauge }) {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || first === last) return <span />;
  const ago = counted(Math.round((Date.parse(last.day) - Date.parse(first.day)) / DAY_MS), "day");
  const points = trendPoints(days, gauge).map(([x, y]) => `${x * WIDTH},${y * HEIGHT}`);
  return (
    <span className="signal-trend muted">
      <svg viewBox={`-1 -1 ${WIDTH + 2} ${HEIGHT + 2}`} role="img" aria-label={`${gauge.title} over ${ago}`}>
        <title>{days.map(({ day, value }) => `${day.slice(0, 10)}: ${gauge.format(value)}`).join("\n")}</title>
        <polyline points={points.join(" ")} />
      </svg>
      {gauge.format(first.value)} {ago} ago
    </span>
  );
}

function gaugeRow(gauge: Gauge): Row {
  const { name, title, format } = gauge;
  const cell = ({ reading, siblings, days }: Signal) => {
    const value = reading.gauges[name];
    if (value === undefined) return null;
    const [lanes, usual, alarms] = [reading.lanes[name] ?? [], siblings[name], reading.alarms[name]];
    const notes = [
      lanes.length > 1 && `lanes ${lanes.map((lane) => lane?.toFixed(1) ?? "?").join(", ")}`,
      usual && `median of ${count(usual.ports)} like it: ${format(usual.median)}`,
      alarms && `alarms at ${format(alarms.low)} and ${format(alarms.high)}`,
    ].filter((note) => typeof note === "string");
    return (
      <div className="signal-gauge">
        <strong>{format(value)}</strong>
        <span className="muted">
          {notes.map((note) => (
            <span key={note}>{note}</span>
          ))}
        </span>
        <Trend days={days[name] ?? []} gauge={gauge} />
      </div>
    );
  };
  return { title, cell };
}

/** Heights are by the power of ten, since each bin holds a small share of the one before. */
function Histogram({ bins }: { bins: number[] }) {
  const height = (codewords: number) => Math.log10(1 + codewords) / Math.log10(1 + Math.max(...bins));
  return (
    <ol className="signal-histogram" aria-label="Codewords by their mended symbols">
      {bins.map((codewords, bin) => (
        <li key={bin} title={`${counted(codewords, "codeword")} with ${counted(bin, "symbol")} mended`}>
          <i style={{ height: `${28 * height(codewords)}px` }} />
          {bin}
        </li>
      ))}
    </ol>
  );
}

const ROWS: Row[] = [
  { title: "Module", cell: ({ reading }) => [reading.vendor, reading.partNumber].filter(Boolean).join(" ") },
  { title: "Serial number", cell: ({ reading }) => reading.serial },
  { title: "Read", cell: ({ reading }) => reading.read && moment(nanos(reading.read), 60) },
  ...GAUGES.map(gaugeRow),
  {
    title: "FEC histogram",
    cell: ({ reading }) => reading.fecHistogram.length > 0 && <Histogram bins={reading.fecHistogram} />,
  },
];

/** The modules at both ends, each figure beside what the early warning compares it with. */
export function SignalPanel({ cable }: { cable: Cabled }) {
  const column = (link: Link, ends: Signal[]): Column<Row> => {
    const end = ends.find(({ reading }) => portKey(reading) === portKey(link));
    return {
      title: portName(link),
      cell: ({ cell }) => (end && cell(end)) || <span className="muted">{UNKNOWN}</span>,
    };
  };
  return (
    <Panel title="Signal" testId="link-signal">
      <Loaded what="the signal" query={useSignal(cable.sending)}>
        {(ends) =>
          ends.length === 0 ? (
            <Remark>
              No module of this cable has been read. Serials, light and error rates come from UFM, or with{" "}
              <code>--diagnostics</code> from ibdiagnet or mlxlink.
            </Remark>
          ) : (
            <>
              <Table
                label="The signal at both ends"
                columns={[
                  { title: "Figure", cell: ({ title }) => <span className="muted lookup-unbroken">{title}</span> },
                  column(cable.sending, ends),
                  column(cable.receiving, ends),
                ]}
                rows={ROWS.filter(({ cell }) => ends.some((end) => Boolean(cell(end))))}
                rowKey={({ title }) => title}
              />
              <Remark>
                {ends.every(({ days }) => Object.values(days).every(({ length }) => length < 2)) &&
                  "Trends appear from the second day of readings."}
              </Remark>
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

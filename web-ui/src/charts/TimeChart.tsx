import { useEffect, useMemo, useRef, useState } from "react";
import type uPlot from "uplot";
import { token } from "../design/theme";
import { fromSeconds, isElapsed, moment, seconds, SECOND, timeOfDay, type Nanos, type Range } from "../time/instant";
import { useTime } from "../time/useTime";
import { axis, Key, Plot, type PlotOptions } from "./Plot";
import { stepsOf, type Interval, type Steps } from "./steps";

export interface Line<Point> {
  label: string;
  /** A design token. */
  color: string;
  value: (point: Point) => number | null;
  filled?: boolean;
}

interface Props<Point> {
  label: string;
  points: Point[];
  /** Keep it outside the component, or memoize it. */
  lines: Line<Point>[];
  /** Writes a value with its unit. */
  format: (value: number | null) => string;
  /** The scale reaches at least this high. */
  top?: number;
  /** Why there are gaps, if that is known. */
  gapNote?: string;
  /** In place of the shared range. */
  range?: Range;
}

const DAY = 86_400n * SECOND;
const TICK_SECONDS = [
  ...[1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1].flatMap((power) => [power, 2 * power, 5 * power]),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200],
  ...[1, 2, 7, 14, 28, 91, 364].map((days) => days * 86_400),
];

/** The local midnight before a time: near enough for nanoseconds to fit a double, and round enough for ticks. */
function originOf(time: Nanos): Nanos {
  const zone = BigInt(new Date().getTimezoneOffset()) * 60n * SECOND;
  return isElapsed(time) ? 0n : time - ((time - zone) % DAY);
}

function shade(plot: uPlot, gaps: Steps["gaps"], at: number | undefined) {
  const { ctx, bbox } = plot;
  const x = (time: number) => Math.min(Math.max(plot.valToPos(time, "x", true), bbox.left), bbox.left + bbox.width);
  ctx.save();
  ctx.fillStyle = `${token("unknown")}40`;
  gaps.forEach(({ from, to }) => ctx.fillRect(x(from), bbox.top, x(to) - x(from), bbox.height));
  ctx.fillStyle = token("text");
  if (at !== undefined) ctx.fillRect(x(at) - 1, bbox.top, 2, bbox.height);
  ctx.restore();
}

/** Lines over the shared range, with gaps shaded. A click shows that moment in every view, and a drag zooms them in. */
export function TimeChart<Point extends Interval>({
  label,
  points,
  lines,
  format,
  top = 0,
  gapNote,
  range: own,
}: Props<Point>) {
  const time = useTime();
  const { at, interval } = time;
  const { from, to } = own ?? time;
  const origin = originOf(from);
  const [pointed, setPointed] = useState<number | null>(null);
  const steps = useMemo(
    () =>
      stepsOf(
        points,
        origin,
        lines.map(({ value }) => value),
      ),
    [points, origin, lines],
  );
  const [start, end, cursor] = [from, to, at].map((each) => (each === undefined ? each : seconds(each - origin)));
  // A new array makes the plot draw again, as it must when only the range or the cursor has moved.
  const drawn = useMemo(
    () => ({ data: [...steps.columns] as Steps["columns"], start, end, cursor }),
    [steps, start, end, cursor],
  );
  const latest = useRef({ time, steps, drawn, own });
  useEffect(() => {
    latest.current = { time, steps, drawn, own };
  });

  /** The end of the sweep under a pixel. */
  function sweepAt(plot: uPlot, left: number): Nanos {
    const { to, interval } = latest.current.time;
    return to - ((to - origin - fromSeconds(plot.posToVal(left, "x"))) / interval) * interval;
  }

  function onRelease(plot: uPlot) {
    const { left, width } = plot.select;
    const range = { from: sweepAt(plot, left), to: sweepAt(plot, left + width) };
    if (width > 4 && range.from < range.to) latest.current.time.show(range);
    else if (latest.current.own) latest.current.time.show(latest.current.own, sweepAt(plot, plot.cursor.left ?? 0));
    else latest.current.time.seek(sweepAt(plot, plot.cursor.left ?? 0));
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  }

  const options = (): PlotOptions => ({
    cursor: { y: false, drag: { x: true, setScale: false }, points: { show: false } },
    scales: {
      x: { time: false, range: () => [latest.current.drawn.start!, latest.current.drawn.end!] },
      y: { range: (_plot, _least, most) => [0, Math.max(top, most) || 1] },
    },
    axes: [
      {
        ...axis(),
        size: 24,
        space: 90,
        incrs: TICK_SECONDS,
        values: (_plot, ticks, _axis, _space, step) => ticks.map((tick) => timeOfDay(origin + fromSeconds(tick), step)),
      },
      {
        ...axis(),
        size: 72,
        space: 28,
        values: (_plot, ticks) => ticks.map((tick) => format(tick).replace(".0%", "%")),
      },
    ],
    series: [
      {},
      ...lines.map(({ color, filled }) => ({
        stroke: token(color),
        fill: filled ? `${token(color)}26` : undefined,
        width: 1.5,
        points: { show: false },
      })),
    ],
    hooks: {
      ready: [(plot) => plot.over.addEventListener("mouseup", () => onRelease(plot))],
      setCursor: [(plot) => setPointed(plot.cursor.idx ?? null)],
      drawAxes: [(plot) => shade(plot, latest.current.steps.gaps, latest.current.drawn.cursor)],
    },
  });

  const [times, ...values] = steps.columns;
  const atCursor = cursor === undefined ? -1 : times.findIndex((each) => each >= cursor);
  const index = pointed ?? (atCursor < 0 ? times.length - 1 : atCursor);
  const shown = times[index];
  return (
    <Plot
      label={label}
      options={options}
      shape={`${origin} ${lines.map((line) => line.label).join()}`}
      data={drawn.data}
    >
      {shown !== undefined && (
        <span className="muted">At {moment(origin + fromSeconds(shown), seconds(interval))}</span>
      )}
      {lines.map((line, number) => (
        <Key key={line.label} color={line.color}>
          {line.label} {format(values[number]?.[index] ?? null)}
        </Key>
      ))}
      {(gapNote || steps.gaps.length > 0) && (
        <span className="clipped" title={gapNote}>
          <i className="gap" />
          Gap{gapNote && `: ${gapNote}`}
        </span>
      )}
    </Plot>
  );
}

import { useState } from "react";
import uPlot from "uplot";
import { token } from "../design/theme";
import { axis, Plot, type PlotOptions } from "./Plot";

export interface Curve {
  label: string;
  /** In rising order of x. A y of null is a gap, and `margin` is half the width of an interval. */
  points: { x: number; y: number | null; margin?: number | null }[];
  /** An upright line in the curve's style. */
  markAt?: number;
}

export interface Scale {
  /** With its unit. */
  title: string;
  format: (value: number) => string;
  /** Ticks stand only at whole numbers. */
  whole?: boolean;
}

interface Props {
  curves: Curve[];
  x: Scale;
  y: Scale;
  /** What the intervals and marks mean. */
  note?: string;
}

const COLORS = 6;
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [14, 5]];
const MOST_DOTS = 60;

const colorOf = (curve: number) => `series-${(curve % COLORS) + 1}`;
const dashOf = (curve: number) => DASHES[curve % DASHES.length]!;

function drawIntervalsAndMarks(plot: uPlot, curves: Curve[]) {
  const { ctx, bbox } = plot;
  const cap = 4 * uPlot.pxRatio;
  ctx.save();
  ctx.lineWidth = uPlot.pxRatio;
  curves.forEach(({ points, markAt }, index) => {
    ctx.strokeStyle = token(colorOf(index));
    ctx.setLineDash([]);
    ctx.beginPath();
    for (const { x, y, margin } of points) {
      if (y === null || !margin) continue;
      const left = plot.valToPos(x, "x", true);
      const ends = [Math.max(y - margin, 0), y + margin].map((end) => plot.valToPos(end, "y", true));
      ctx.rect(left, ends[0]!, 0, ends[1]! - ends[0]!);
      ends.forEach((end) => ctx.rect(left - cap, end, 2 * cap, 0));
    }
    ctx.stroke();
    if (markAt === undefined) return;
    ctx.setLineDash(dashOf(index));
    ctx.beginPath();
    ctx.moveTo(plot.valToPos(markAt, "x", true), bbox.top);
    ctx.lineTo(plot.valToPos(markAt, "x", true), bbox.top + bbox.height);
    ctx.stroke();
  });
  ctx.restore();
}

const axisOf = ({ title, format, whole }: Scale): uPlot.Axis => ({
  ...axis(),
  label: title,
  labelSize: 18,
  ...(whole && { incrs: [1, 2, 3, 4, 5, 10, 20, 50] }),
  values: (_plot, ticks) => ticks.map((tick) => format(tick)),
});

/** Curves over any quantity but the shared time. They differ in dashes as well as in colour. */
export function CurveChart({ curves, x, y, note }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const all = curves.flatMap(({ points }) => points);
  const xs = [...new Set(all.map((point) => point.x))].sort((a, b) => a - b);
  const byX = curves.map(({ points }) => new Map(points.map((point) => [point.x, point])));
  // uPlot joins a line across undefined, and breaks it at null.
  const data: uPlot.AlignedData = [xs, ...byX.map((points) => xs.map((at) => points.get(at)?.y))];
  const right = Math.max(0, ...xs, ...curves.map(({ markAt }) => markAt ?? 0));
  const top = Math.max(0, ...all.map((point) => (point.y ?? 0) + (point.margin ?? 0)));

  const options = (): PlotOptions => ({
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: {
      x: { time: false, range: [x.whole ? (xs[0] ?? 0) : 0, right || 1] },
      y: { range: [0, top * 1.05 || 1] },
    },
    axes: [
      { ...axisOf(x), size: 24, space: 64 },
      { ...axisOf(y), size: 54, space: 32 },
    ],
    series: [
      {},
      ...curves.map(({ points }, index) => ({
        stroke: token(colorOf(index)),
        dash: dashOf(index),
        width: 1.75,
        points: { show: points.length <= MOST_DOTS, size: 5, fill: token(colorOf(index)) },
      })),
    ],
    hooks: {
      draw: [(plot) => drawIntervalsAndMarks(plot, curves)],
      setCursor: [(plot) => setPointed(plot.cursor.idx ?? null)],
    },
  });

  const at = pointed === null ? undefined : xs[pointed];
  return (
    <Plot label={`${y.title} against ${x.title}`} options={options} shape={JSON.stringify(curves)} data={data}>
      {curves.map(({ label }, index) => {
        const point = at === undefined ? undefined : byX[index]!.get(at);
        return (
          <span key={index} className="clipped">
            <svg width={28} height={8} aria-hidden>
              <path
                d="M0 4h22"
                stroke={`var(--${colorOf(index)})`}
                strokeWidth={2}
                strokeDasharray={dashOf(index).join()}
              />
            </svg>
            {label} {point?.y != null && y.format(point.y)}
          </span>
        );
      })}
      <span className="muted clipped chart-note">{at === undefined ? note : `at ${x.format(at)}`}</span>
    </Plot>
  );
}

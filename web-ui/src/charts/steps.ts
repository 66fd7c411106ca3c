import { nanos, seconds, type Nanos } from "../time/instant";

export interface Interval {
  start: string;
  end: string;
}

export interface Steps {
  /** Seconds since the origin, and then each line, as uPlot takes them. Null breaks a line. */
  columns: [number[], ...(number | null)[][]];
  /** The stretches in which no line has a value. */
  gaps: { from: number; to: number }[];
}

/** Each point is a mean over its interval, so it becomes a level step. Time that no point covers is a gap too. */
export function stepsOf<Point extends Interval>(
  points: Point[],
  origin: Nanos,
  lines: ((point: Point) => number | null)[],
): Steps {
  const times: number[] = [];
  const values = lines.map((): (number | null)[] => []);
  const gaps: Steps["gaps"] = [];

  function step(from: number, to: number, point?: Point) {
    times.push(from, to);
    const heights = lines.map((line) => (point ? line(point) : null));
    heights.forEach((height, line) => values[line]!.push(height, height));
    if (heights.some((height) => height !== null)) return;
    const last = gaps.at(-1);
    if (last?.to === from) last.to = to;
    else gaps.push({ from, to });
  }

  for (const point of points) {
    const [start, end] = [seconds(nanos(point.start) - origin), seconds(nanos(point.end) - origin)];
    const reached = times.at(-1) ?? start;
    if (start > reached) step(reached, start);
    if (end > reached) step(Math.max(start, reached), end, point);
  }
  return { columns: [times, ...values], gaps };
}

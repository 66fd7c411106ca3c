import { useMemo } from "react";
import type { Gap, HistoryPoint } from "../api/types";
import { percent } from "../units/format";
import { TimeChart, type Line } from "./TimeChart";

const LINES: Line<HistoryPoint>[] = [
  { label: "Utilization", color: "utilization", value: (point) => point.utilization, filled: true },
  { label: "Stall", color: "stall", value: (point) => point.stall },
];

const WITH_PEAKS: Line<HistoryPoint>[] = [
  ...LINES,
  { label: "Peak utilization", color: "series-3", value: (point) => point.peakUtilization },
  { label: "Peak stall", color: "series-4", value: (point) => point.peakStall },
];

const MARKED: Line<HistoryPoint> = { label: "Marked", color: "marked", value: (point) => point.marked };
const PEAK_MARKED: Line<HistoryPoint> = { label: "Peak marked", color: "series-5", value: (point) => point.peakMarked };

const GAPS: Record<Gap, string> = {
  missed: "sweep missed",
  cleared: "counter cleared",
  stuck: "counter stuck at its maximum",
  unsupported: "counter not supported",
  implausible: "implausible reading",
  unknownRate: "link rate unknown",
};

/** One direction of a link over the shared range, with peaks where points stand for minutes or hours. */
export function HistoryChart({ points }: { points: HistoryPoint[] }) {
  const reasons = points.flatMap(({ gap, utilization }) =>
    gap ? [GAPS[gap] + (utilization === null ? "" : " (stall only)")] : [],
  );
  const gapNote = [...new Set(reasons)].join(", ");
  const rolledUp = points.some(
    (point) => point.peakUtilization !== point.utilization || point.peakStall !== point.stall,
  );
  const marks = points.some((point) => point.marked !== null);
  const lines = useMemo(
    () =>
      rolledUp ? [...WITH_PEAKS, ...(marks ? [MARKED, PEAK_MARKED] : [])] : [...LINES, ...(marks ? [MARKED] : [])],
    [rolledUp, marks],
  );
  return (
    <TimeChart
      label={marks ? "Utilization, stall and marked packets over time" : "Utilization and stall over time"}
      {...{ points, lines, gapNote }}
      format={percent}
      top={1}
    />
  );
}

import type { Gap, HistoryPoint } from "../api/types";
import { percent } from "../units/format";
import { TimeChart, type Line } from "./TimeChart";

const LINES: Line<HistoryPoint>[] = [
  { label: "Utilization", color: "utilization", value: (point) => point.utilization, filled: true },
  { label: "Stall", color: "stall", value: (point) => point.stall },
];

const GAPS: Record<Gap, string> = {
  missed: "sweep missed",
  cleared: "counter cleared",
  stuck: "counter stuck at its maximum",
  unsupported: "counter not supported",
  implausible: "implausible reading",
  unknownRate: "link rate unknown",
};

/** One direction of a link over the shared range. */
export function HistoryChart({ points }: { points: HistoryPoint[] }) {
  const reasons = points.flatMap(({ gap, utilization }) =>
    gap ? [GAPS[gap] + (utilization === null ? "" : " (stall only)")] : [],
  );
  const gapNote = [...new Set(reasons)].join(", ");
  return (
    <TimeChart
      label="Utilization and stall over time"
      {...{ points, gapNote }}
      lines={LINES}
      format={percent}
      top={1}
    />
  );
}

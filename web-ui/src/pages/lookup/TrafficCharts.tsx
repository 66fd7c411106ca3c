import type { Schema } from "../../api/types";
import { TimeChart, type Line } from "../../charts/TimeChart";
import { Loaded, Panel } from "../../design/parts";
import { bandwidth, percent } from "../../units/format";
import { Remark } from "./pieces";
import { useTraffic, type Subject } from "./queries";

type Point = Schema<"NodeTrafficJson">;

const TRAFFIC: Line<Point>[] = [
  { label: "Sent", color: "utilization", value: (point) => point.sentGbps, filled: true },
  { label: "Received", color: "series-3", value: (point) => point.receivedGbps },
];

const STALL: Line<Point>[] = [
  { label: "Worst outward", color: "stall", value: (point) => point.peakStall },
  { label: "Worst inward", color: "series-4", value: (point) => point.peakIncomingStall },
];

const WITH_MARKS: Line<Point>[] = [
  ...STALL,
  { label: "Most marked", color: "marked", value: (point) => point.peakMarked },
];

export const NoHistory = () => <Remark>No history in this range. Rates need two sweeps of counters.</Remark>;

/** Two panels: what a switch, host or job carried, and how long its ports waited. */
export function TrafficCharts({ of }: { of: Subject }) {
  const traffic = useTraffic(of);
  const partial = traffic.data?.some(({ unread, sentGbps }) => unread > 0 && sentGbps !== null);
  const marks = traffic.data?.some(({ peakMarked }) => peakMarked !== null);
  const chart = (label: string, lines: Line<Point>[], format: typeof bandwidth, top?: number) => (
    <Loaded what="the history" query={traffic} absent={<NoHistory />}>
      {(points) => (points.length === 0 ? <NoHistory /> : <TimeChart {...{ label, points, lines, format, top }} />)}
    </Loaded>
  );
  return (
    <>
      <Panel
        title="Traffic"
        className="lookup-chart"
        actions={partial && <span className="muted">Some sums lack unread ports</span>}
      >
        {chart("Traffic over time", TRAFFIC, bandwidth)}
      </Panel>
      <Panel
        title={marks ? `Stall and marks${of.kind === "job" ? " at its hosts" : ""}` : "Stall"}
        className="lookup-chart"
        actions={<span className="muted">{marks ? "Of time, and of packets" : "Time spent waiting to send"}</span>}
      >
        {chart("Stall over time", marks ? WITH_MARKS : STALL, percent, 0.1)}
      </Panel>
    </>
  );
}

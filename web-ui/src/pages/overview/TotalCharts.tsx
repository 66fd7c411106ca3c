import { TimeChart, type Line } from "../../charts/TimeChart";
import { Loaded, Notice, Panel } from "../../design/parts";
import { useTotals, type Total } from "./queries";
import { bandwidth } from "../../units/format";
import { summed } from "./state";

/** The mean, and the peak that is drawn too once points stand for several sweeps. */
type Lines = [Line<Total>, Line<Total>];

const LOST: Lines = [
  { label: "Lost", color: "stall", value: (total) => total.lostGbps, filled: true },
  { label: "Peak", color: "series-4", value: (total) => total.peakLostGbps },
];
const TRAFFIC: Lines = [
  { label: "Sent", color: "utilization", value: (total) => total.trafficGbps, filled: true },
  { label: "Peak", color: "series-4", value: (total) => total.peakTrafficGbps },
];
const MEANS = new Map([LOST, TRAFFIC].map((lines) => [lines, lines.slice(0, 1)]));

export function TotalCharts() {
  const query = useTotals();
  const worstLinkOnly = summed(query.data ?? []).worstLinkOnly;
  return (
    <>
      <Chart
        title={worstLinkOnly ? "Bandwidth lost at the worst link" : "Bandwidth lost to stalls"}
        lines={LOST}
        query={query}
      />
      <Chart title="Traffic from hosts" lines={TRAFFIC} query={query} />
    </>
  );
}

function Chart({ title, lines, query }: { title: string; lines: Lines; query: ReturnType<typeof useTotals> }) {
  const [mean, peak] = lines;
  return (
    <Panel title={title}>
      <Loaded what="the totals" query={query}>
        {(points) =>
          points.every((point) => mean.value(point) === null) ? (
            <Notice title="No figures for this range" />
          ) : (
            <TimeChart
              label={`${title}, over time`}
              points={points}
              lines={points.some((point) => mean.value(point) !== peak.value(point)) ? lines : MEANS.get(lines)!}
              format={bandwidth}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

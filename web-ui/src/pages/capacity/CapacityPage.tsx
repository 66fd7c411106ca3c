import "./capacity.css";
import { Download } from "lucide-react";
import { Link } from "react-router";
import { api, bodyOrNull, urlOf } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import { Choice, EstimatedStall, Loaded, Notice, PageTitle, Provenance } from "../../design/parts";
import { useAddresses, useOption } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import { periodOf } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import { count, duration } from "../../units/format";
import { headline, type Report } from "./groups";
import { Rails } from "./Rails";
import { Tiers } from "./Tiers";

const THRESHOLDS = {
  "0.5": { label: "50%" },
  "0.7": { label: "70%" },
  "0.9": { label: "90%" },
  "0.99": { label: "99%" },
};

/** The server reads the range's sweeps anew for each answer. */
const POLL_MS = 30_000;

/** How full each tier and rail was over the shared range. */
export function CapacityPage() {
  const addresses = useAddresses();
  const [threshold, setThreshold] = useOption("threshold", THRESHOLDS, "0.9");
  const capacity = useFabricQuery({
    key: ["capacity", threshold],
    extent: "range",
    everyMs: POLL_MS,
    ask: async (id, period, signal) => {
      const params = { path: { id }, query: { ...period, threshold: Number(threshold) } };
      return (await bodyOrNull(api.GET("/api/v1/fabrics/{id}/capacity", { params, signal }))) as Report | null;
    },
  });
  const query = { ...periodOf(useTime(), "range"), threshold: Number(threshold), format: "csv" } as const;
  const csv = urlOf("/api/v1/fabrics/{id}/capacity", { path: { id: useFabric().id }, query });
  return (
    <>
      <PageTitle
        title="Capacity"
        marks={
          capacity.data && (
            <>
              <Provenance of={capacity.data.provenance} />
              <EstimatedStall when={capacity.data.tiers.some((tier) => tier.stallEstimated)} />
            </>
          )
        }
      >
        <span className="muted">Saturated from</span>
        <Choice label="Saturated from" options={THRESHOLDS} value={threshold} onChange={setThreshold} />
        {capacity.data && (
          <a className="button" download href={csv}>
            <Download /> Download CSV
          </a>
        )}
      </PageTitle>
      <Loaded
        what="the capacity report"
        query={capacity}
        absent={
          <Notice title="No traffic is known for this time">
            Load needs two sweeps of counters within the range. The{" "}
            <Link to={addresses.view("structure")}>structure</Link> shows what the cables could carry.
          </Notice>
        }
      >
        {(report) => (
          <>
            <div className="capacity-summary">
              <p data-testid="capacity-headline">{headline(report.tiers, report.threshold)}</p>
              <Basis report={report} />
            </div>
            <Tiers report={report} />
            <Rails report={report} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Basis({ report: { start, end, resolutionSeconds, thinning } }: { report: Report }) {
  return (
    <p className="muted">
      From {moment(nanos(start), resolutionSeconds)} to {moment(nanos(end), resolutionSeconds)}, in steps of{" "}
      {duration(resolutionSeconds)}
      {thinning > 1 && ` (one stored sweep in ${count(thinning)})`}. Shorter bursts are averaged away.
    </p>
  );
}

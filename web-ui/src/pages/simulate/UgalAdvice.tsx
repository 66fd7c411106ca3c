import type { Schema } from "../../api/types";
import { CurveChart, type Scale } from "../../charts/CurveChart";
import { Badge, Figure, Loaded, Notice, Panel, Provenance, type Tone } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { count, counted, percent, UNKNOWN, significant } from "../../units/format";
import { BANDS, isUnbounded, thresholdText } from "../tpr/regions";
import { LATENCY, THROUGHPUT, withMargin } from "./figures";
import { useTask } from "./queries";
import type { Settings } from "./settings";
import { TaskHeading } from "./TaskHeading";

type Search = Schema<"UgalSearchJson">;
type Advice = Schema<"UgalAdviceJson">;
type Figures = Schema<"UgalFiguresJson">;

const SETTINGS: Record<Schema<"Setting">, string> = {
  inForce: "In force",
  bestThreshold: "Best threshold",
  bestTable: "Best TPR table",
  publishedTable: "Published TPR table",
};

const FITS: Record<Schema<"Fit">, [string, Tone]> = {
  exact: ["Exact", "good"],
  approximate: ["Approximate", "warning"],
  none: ["No such setting", "plain"],
};

const USES: Column<Schema<"UgalUseJson">>[] = [
  { title: "Target", cell: ({ target }) => target },
  { title: "Fit", cell: ({ fit }) => <Badge tone={FITS[fit][1]}>{FITS[fit][0]}</Badge> },
  { title: "Setting", cell: ({ setting }) => <code>{setting}</code> },
  { title: "Note", cell: ({ note }) => <span className="muted">{note}</span> },
];

const latencyOf = (figures: Figures) =>
  figures.saturated ? "saturated" : withMargin(figures.latency, figures.latencyMargin, 2);
const throughputOf = (figures: Figures) => withMargin(figures.accepted, figures.acceptedMargin, 3);

const BASES = { pattern: "", givenDemand: "Given", estimatedDemand: "Estimated", recordedRun: "Recorded" };

const titleOf = ({ traffic, basis, network, load }: Search) =>
  `${traffic ?? BASES[basis]} traffic on ${network} at load ${significant(load)}`;

interface Props {
  id: string;
  /** Puts settings into the form for curves. */
  onTry: (settings: Partial<Settings>) => void;
}

export function UgalAdvice({ id, onTry }: Props) {
  return (
    <Loaded what="the advice" query={useTask("ugal", id)}>
      {(search) => {
        const { task, advice, traffic, fabric, network } = search;
        return (
          <>
            <TaskHeading kind="ugal" task={task} title={titleOf(search)}>
              {advice && traffic && (
                <button
                  onClick={() =>
                    onTry({
                      ...(fabric ? { fabric } : { network, fabric: "" }),
                      traffic,
                      threshold: String(advice.threshold),
                      regions: advice.regions.map(({ threshold }) => threshold).join(),
                    })
                  }
                >
                  Simulate with these thresholds
                </button>
              )}
            </TaskHeading>
            {search.basis === "estimatedDemand" && (
              <p className="row muted">
                <Provenance of="estimated" /> The traffic is inferred from the fabric's counters. It explains{" "}
                {percent(search.demandFit)} of the links' load.
              </p>
            )}
            {advice ? <Result advice={advice} /> : <Notice title={task.ended ? "No advice" : "Trying thresholds…"} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Result({ advice }: { advice: Advice }) {
  const { gain, method, before, after } = advice;
  const byLatency = gain.figure === "latency";
  const [write, unit] = byLatency ? [latencyOf, "cycles"] : [throughputOf, "flits per terminal and cycle"];
  const columns: Column<Figures>[] = [
    {
      title: "Setting",
      cell: ({ setting }) => (
        <>
          {SETTINGS[setting]} {setting === advice.recommended && <Badge tone="accent">Recommended</Badge>}
        </>
      ),
    },
    { title: "Latency (cycles)", number: true, cell: latencyOf },
    { title: "Throughput", number: true, cell: throughputOf },
  ];
  return (
    <>
      <p className="panel summary">{advice.summary}</p>
      <dl className="figures" data-testid="ugal-figures">
        <Figure label="Best single threshold" value={thresholdText(advice.threshold)} />
        <Figure label={`Before (${unit})`} value={write(before)} />
        <Figure label={`After (${unit})`} value={write(after)} />
        <Figure
          label={`Gain in ${gain.figure}`}
          value={
            gain.share === null ? UNKNOWN : `${withMargin(gain.share * 100, gain.margin && gain.margin * 100, 1)}%`
          }
          note={gain.withinNoise ? "within the noise" : undefined}
          warning={gain.withinNoise}
        />
      </dl>
      <ThresholdCharts advice={advice} />
      <div className="columns">
        <Panel title="The settings compared">
          <Table
            label="The settings compared"
            columns={columns}
            rows={advice.settings}
            rowKey={({ setting }) => setting}
            isCurrent={({ setting }) => setting === advice.recommended}
          />
          <p className="method muted">
            ± is half a 95% interval over {counted(method.seeds, "seed")} of {count(method.measuredCycles)} cycles. The
            search took {counted(method.runs, "run")}.
          </p>
        </Panel>
        <RegionTable regions={advice.regions} />
      </div>
      <Panel title="Where it can be used">
        <Table label="Where it can be used" columns={USES} rows={advice.uses} rowKey={({ target }) => target} />
      </Panel>
    </>
  );
}

/** The thresholds tried lie orders of magnitude apart, so they stand evenly spaced. */
function ThresholdCharts({ advice }: { advice: Advice }) {
  const tried = advice.curve.toSorted((a, b) => a.threshold - b.threshold);
  const best = tried.findIndex(({ threshold }) => threshold === advice.threshold);
  const x: Scale = {
    title: "Threshold T (flits × hops), evenly spaced",
    whole: true,
    format: (index) => {
      const threshold = tried[index]?.threshold;
      if (threshold === undefined) return "";
      return isUnbounded(threshold) ? (threshold > 0 ? "minimal" : "detour") : String(threshold);
    },
  };
  const curves = (of: "latency" | "accepted") => [
    {
      label: "Short runs",
      markAt: best < 0 ? undefined : best,
      points: tried.map((point, index) => ({ x: index, y: point[of] })),
    },
  ];
  return (
    <div className="columns curves">
      <Panel title="Latency by threshold">
        <CurveChart curves={curves("latency")} x={x} y={LATENCY} note="No point: saturated" />
      </Panel>
      <Panel title="Throughput by threshold">
        <CurveChart curves={curves("accepted")} x={x} y={THROUGHPUT} note="Upright line: the best threshold" />
      </Panel>
    </div>
  );
}

function RegionTable({ regions }: { regions: Advice["regions"] }) {
  const cell = (local: string, global: string) => {
    const region = regions.find((each) => each.local === local && each.global === global);
    return (
      region && (
        <>
          {thresholdText(region.threshold)}
          <small className="muted">{percent(region.share)}</small>
        </>
      )
    );
  };
  return (
    <Panel
      title="Best TPR table"
      className="region-table"
      actions={<span className="muted">With the share of decisions</span>}
    >
      <Table
        label="Thresholds of the nine regions"
        rows={BANDS}
        rowKey={(local) => local}
        columns={[
          { title: "Local", cell: (local) => local },
          ...BANDS.map((global) => ({
            title: `Global ${global}`,
            number: true,
            cell: (local: string) => cell(local, global),
          })),
        ]}
      />
    </Panel>
  );
}

import { Link } from "react-router";
import type { Schema } from "../../api/types";
import { CurveChart } from "../../charts/CurveChart";
import { Meter, Notice, PageTitle, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { fabricPath, portKey } from "../../shell/address";
import { count, duration, percent, portName, significant, UNKNOWN } from "../../units/format";
import { difference, headline, points, type Run } from "./changes";

type Share = "utilization" | "stall";
type RunLink = Schema<"RunLinkJson">;
type Row = [name: string, a: string, b: string, change: string];

const SHARES: Record<Share, string> = { utilization: "Utilization", stall: "Stall" };
const STATISTICS = { mean: "mean", median: "median", p95: "95th percentile", max: "highest link" };
const TIME_UNITS = { h: 3600, min: 60, s: 1, ms: 1e-3, µs: 1e-6 };

const bytes = new Intl.NumberFormat("en-US", { notation: "engineering", maximumSignificantDigits: 3 });
const bytesText = (value: number | null) =>
  value === null
    ? UNKNOWN
    : bytes.format(value).replace(/E(\d+)/, (_, power: string) => ` ${["", ..."kMGTPEZ"][Number(power) / 3]}B`);

const shortPercent = (share: number) => percent(share).replace(".0%", "%");
const shares = (name: string, a: number | null, b: number | null): Row => [
  name,
  percent(a),
  percent(b),
  points(difference(a, b)),
];
const ratio = (a: number | null, b: number | null) => (a && b !== null ? `× ${significant(b / a)}` : UNKNOWN);

function totals(a: Run, b: Run): Row[] {
  return [
    ["Length", duration(a.seconds), duration(b.seconds), ratio(a.seconds, b.seconds)],
    ["Links", count(a.links), count(b.links), ratio(a.links, b.links)],
    ["Bytes, counted on each hop", bytesText(a.linkBytes), bytesText(b.linkBytes), ratio(a.linkBytes, b.linkBytes)],
    ...(Object.keys(SHARES) as Share[]).flatMap((share) =>
      (Object.keys(STATISTICS) as (keyof typeof STATISTICS)[]).map((of) =>
        shares(
          `${SHARES[share]}, ${STATISTICS[of]}${share === "stall" && (a.stallEstimated || b.stallEstimated) ? " (estimated)" : ""}`,
          a[share][of],
          b[share][of],
        ),
      ),
    ),
  ];
}

function tiers(a: Run, b: Run): Row[] {
  const nameOf = ({ tier, direction }: Run["tiers"][number]) =>
    [tier === null ? "All links" : tier === 0 ? "Hosts' cables" : `Tier ${tier}`, direction].filter(Boolean).join(", ");
  const mean = (run: Run, name: string) => run.tiers.find((each) => nameOf(each) === name)?.meanUtilization ?? null;
  return [...new Set([...a.tiers, ...b.tiers].map(nameOf))].map((name) => shares(name, mean(a, name), mean(b, name)));
}

function SideBySide({ title, heading, rows }: { title: string; heading: string; rows: Row[] }) {
  const columns = [heading, "A", "B", "Change"].map((title, index) => ({
    title,
    number: index > 0,
    cell: (row: Row) => row[index],
  }));
  return (
    <Panel title={title}>
      <Table label={title} columns={columns} rows={rows} rowKey={([name]) => name} />
    </Panel>
  );
}

function LinkIn({ id, run, link }: { id: string; run: Run; link: RunLink }) {
  const period = new URLSearchParams({ from: run.start, to: run.end });
  return (
    <Link to={`${fabricPath(id)}/links/${portKey(link.from)}?${period}`}>
      {portName(link.from)} → {portName(link.to)}
    </Link>
  );
}

function Busiest({ side, id, run }: { side: string; id: string; run: Run }) {
  const title = `Busiest links of ${side}`;
  return (
    <Panel title={title}>
      <Table
        label={title}
        rows={run.busiest}
        pageRows={5}
        rowKey={({ from }) => portKey(from)}
        columns={[
          { title: "Link", cell: (link) => <LinkIn id={id} run={run} link={link} /> },
          { title: "Utilization", number: true, cell: ({ utilization }) => <Meter value={utilization} /> },
          { title: "Stall", number: true, cell: ({ stall }) => <Meter value={stall} /> },
        ]}
      />
    </Panel>
  );
}

interface Props {
  comparison: Schema<"ComparisonJson">;
  ids: { a: string; b: string };
}

export function Comparison({ comparison: { a, b, matchedLinks, differences }, ids }: Props) {
  const longest = Math.max(a.seconds, b.seconds);
  const [unit, unitSeconds] = Object.entries(TIME_UNITS).find(([, size]) => longest >= 3 * size) ?? ["ns", 1e-9];
  const both = Object.entries({ A: a, B: b });
  const changes: Column<Schema<"LinkChangeJson">>[] = [
    { title: "Link", cell: (change) => <LinkIn id={ids.b} run={b} link={change.b} /> },
    ...(Object.keys(SHARES) as Share[]).flatMap((share): Column<Schema<"LinkChangeJson">>[] => [
      { title: `${SHARES[share]} in A`, number: true, cell: (change) => <Meter value={change.a[share]} /> },
      { title: `${SHARES[share]} in B`, number: true, cell: (change) => <Meter value={change.b[share]} /> },
      {
        title: `Change in ${share}`,
        number: true,
        order: (change) => change[`${share}Change`],
        cell: (change) => points(change[`${share}Change`]),
      },
    ]),
  ];
  return (
    <>
      <PageTitle title={headline(a, b)}>
        {both.map(
          ([side, { thinning }]) =>
            thinning > 1 && (
              <span key={side} className="muted">
                {side} uses one sweep in {count(thinning)}.
              </span>
            ),
        )}
      </PageTitle>
      <div className="columns compared">
        {(Object.keys(SHARES) as Share[]).map((share) => (
          <Panel key={share} title={`${SHARES[share]} over time`}>
            <CurveChart
              x={{ title: `Time since the start (${unit})`, format: significant }}
              y={{ title: "Mean over all links", format: shortPercent }}
              curves={both.map(([side, run]) => ({
                label: `${side}: ${run.name}`,
                points: run.series.map((point) => ({ x: point.elapsedSeconds / unitSeconds, y: point[share] })),
              }))}
            />
          </Panel>
        ))}
      </div>
      <div className="columns">
        <SideBySide title="Whole runs" heading="Figure" rows={totals(a, b)} />
        <SideBySide title="Mean utilization by tier" heading="Tier" rows={tiers(a, b)} />
      </div>
      <Panel
        title="Links that changed most"
        actions={<span className="muted">Of {count(matchedLinks)} in both runs</span>}
      >
        {differences.length > 0 ? (
          <Table
            label="Links that changed most"
            columns={changes}
            rows={differences}
            pageRows={10}
            rowKey={({ a }) => portKey(a.from)}
          />
        ) : (
          <Notice title="No links to compare">Links match by GUID and port, or else by name and port.</Notice>
        )}
      </Panel>
      <div className="columns">
        <Busiest side="A" id={ids.a} run={a} />
        <Busiest side="B" id={ids.b} run={b} />
      </div>
    </>
  );
}

// What the map can be coloured by.
import type { Fault, Frame, Impacts } from "../../api/types";
import { directionAt, isHost, peerOf, reverse, type Graph } from "../../map/graph";
import type { Layout } from "../../map/layout/layout";
import type { Steps } from "../../map/Legend";
import { counted, gbps, percent, throughput, UNKNOWN } from "../../units/format";

export const COLORS = {
  utilization: { label: "Utilization" },
  stall: { label: "Stall" },
  marked: { label: "Marked" },
  errors: { label: "Errors" },
  region: { label: "TPR region" },
  speed: { label: "Slow links" },
};

/** Marks are offered only where some link counts them. */
export function colorsFor(frame: Frame | undefined, chosen: keyof typeof COLORS) {
  const offered = (color: string) => color !== "marked" || color === chosen || Boolean(frame?.marked.length);
  return Object.fromEntries(Object.entries(COLORS).filter(([color]) => offered(color))) as typeof COLORS;
}

export interface Coloring {
  legend: string;
  steps?: Steps;
  shares: Float32Array;
  explain: (direction: number) => string;
}

const unknownOn = (graph: Graph) => new Float32Array(graph.ends.length).fill(NaN);
const cableOf = (graph: Graph, direction: number) => graph.topology.cables[direction >> 1]!;

function explainLoad(graph: Graph, frame: Frame | undefined, direction: number): string {
  const [used, rate] = [frame?.utilization[direction], cableOf(graph, direction).gbps];
  const carried = used != null && rate ? ` (${throughput(used, rate)} of ${gbps(rate)})` : "";
  const marked = frame?.marked.length ? `, marked ${percent(frame.marked[direction])}` : "";
  return `Utilization ${percent(used)}${carried}, stall ${percent(frame?.stall[direction])}${marked}`;
}

export function byLoad(graph: Graph, frame: Frame | undefined, metric: "utilization" | "stall"): Coloring {
  const shares = unknownOn(graph);
  frame?.[metric].forEach((share, direction) => (shares[direction] = share ?? NaN));
  return {
    legend: metric === "stall" ? "Share of time waiting for credit" : "Share of the link rate in use",
    shares,
    explain: (direction) => explainLoad(graph, frame, direction),
  };
}

const MARKS = { None: 0, "Under 1%": 0.5, "1 to 5%": 0.75, "Over 5%": 1 };

/** A few percent of marks already halve a flow, so they come in steps. */
export function byMarks(graph: Graph, frame: Frame | undefined): Coloring {
  const shares = unknownOn(graph);
  frame?.marked.forEach((share, direction) => {
    if (share !== null)
      shares[direction] = MARKS[share > 0.05 ? "Over 5%" : share >= 0.01 ? "1 to 5%" : share > 0 ? "Under 1%" : "None"];
  });
  return {
    legend: `Packets marked${frame?.markedEstimated ? " (estimated)" : ""}`,
    steps: MARKS,
    shares,
    explain: (direction) => explainLoad(graph, frame, direction),
  };
}

const ERROR_KINDS: Fault["kind"][] = ["symbolErrors", "receiveErrors", "discards", "flapping"];
const SEVERITIES = { info: 0.5, warning: 0.75, critical: 1 };

/** Both directions of a cable take its gravest fault. One that was not read is unknown, not clean. */
export function byErrors(graph: Graph, frame: Frame | undefined, faults: Fault[] | undefined): Coloring {
  const shares = unknownOn(graph);
  if (faults) frame?.utilization.forEach((used, direction) => (shares[direction] = used === null ? NaN : 0));
  const sentences = new Map<number, string>();
  for (const fault of faults?.filter(({ kind }) => ERROR_KINDS.includes(kind)) ?? []) {
    const direction = directionAt(graph, fault);
    if (direction < 0 || shares[direction]! >= SEVERITIES[fault.severity]) continue;
    shares[direction] = shares[reverse(direction)] = SEVERITIES[fault.severity];
    sentences.set(direction >> 1, fault.sentence);
  }
  return {
    legend: "Errors, discards and flaps",
    steps: { None: 0, Slight: SEVERITIES.info, Warning: SEVERITIES.warning, Critical: SEVERITIES.critical },
    shares,
    explain: (direction) =>
      sentences.get(direction >> 1) ?? (shares[direction] === 0 ? "No errors to report." : "Its errors are unknown."),
  };
}

const BANDS = { benign: 0.1, mixed: 0.5, adversarial: 1 };

/** A switch's cables to hosts show its local impact, and its links to other switches its global impact. */
export function byRegion(graph: Graph, impacts: Impacts | undefined): Coloring {
  const shares = unknownOn(graph);
  const byGuid = new Map(impacts?.switches.map((impact) => [impact.guid, impact]));
  const impactAt = (direction: number) =>
    byGuid.get(graph.ends[direction]!.vertex.node.guid) ?? byGuid.get(peerOf(graph, direction).node.guid);
  graph.ends.forEach(({ vertex }, direction) => {
    const band = impactAt(direction)?.[isHost(vertex) || isHost(peerOf(graph, direction)) ? "local" : "global"];
    if (band) shares[direction] = BANDS[band];
  });
  return {
    legend: "Impact: local on host links, global on others",
    steps: { Benign: BANDS.benign, Mixed: BANDS.mixed, Adversarial: BANDS.adversarial },
    shares,
    explain(direction) {
      const impact = impactAt(direction);
      return `The switch's local impact is ${impact?.local ?? UNKNOWN}, and its global impact ${impact?.global ?? UNKNOWN}.`;
    },
  };
}

const SPEEDS = { usual: 0.15, slower: 0.75, half: 1 };

/** Compares each cable with the commonest rate among those that join the same levels. It needs no counters. */
export function bySpeed({ graph, blockOf }: Layout): Coloring {
  const levelAt = (end: number) => {
    const { vertex } = graph.ends[end]!;
    return blockOf.get(vertex)?.level ?? vertex.node.kind;
  };
  const tiers = graph.topology.cables.map((_, i) => [levelAt(2 * i), levelAt(2 * i + 1)].sort().join());
  const tallies = new Map<string, Map<number, number>>(tiers.map((tier) => [tier, new Map()]));
  graph.topology.cables.forEach(({ gbps: rate }, i) => {
    const tally = tallies.get(tiers[i]!)!;
    if (rate) tally.set(rate, (tally.get(rate) ?? 0) + 1);
  });
  const usual = new Map(
    [...tallies].map(([tier, tally]) => [tier, [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0]]),
  );
  const usualAt = (direction: number) => usual.get(tiers[direction >> 1]!);
  const slow = graph.topology.cables.filter(({ gbps: rate }, i) => rate && rate < usualAt(2 * i)!).length;
  return {
    legend: `${counted(slow, "cable")} slower than most in the tier`,
    steps: { Usual: SPEEDS.usual, Slower: SPEEDS.slower, "Half or less": SPEEDS.half },
    shares: unknownOn(graph).map((_, direction) => {
      const ratio = (cableOf(graph, direction).gbps || NaN) / (usualAt(direction) ?? NaN);
      return ratio >= 1 ? SPEEDS.usual : ratio > 0.5 ? SPEEDS.slower : ratio > 0 ? SPEEDS.half : NaN;
    }),
    explain(direction) {
      const { gbps: rate, rate: name } = cableOf(graph, direction);
      return rate
        ? `${gbps(rate)} (${name}). Most in its tier have ${gbps(usualAt(direction))}.`
        : "Its rate is unknown.";
    },
  };
}

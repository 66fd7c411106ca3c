// A fabric's state in a word and a sentence. Only data that is fresh and complete may look healthy.
import type { Diagnosis } from "../../api/types";
import type { Tone } from "../../design/parts";
import { rootsOf } from "../../findings/diagnosis";
import { bandwidth, count, counted, duration } from "../../units/format";
import { countCables, countNodes, serious } from "../cables/faults";
import type { Incident } from "../incidents/queries";
import type { Situation, Total } from "./queries";

export interface State {
  tone: Tone;
  word: string;
  sentence: string;
}

/** A root that holds traffic back for less of the time opens no incident either. */
const LASTING_SHARE = 0.1;

/** Some waiting is part of any busy fabric. */
const NOTABLE_LOSS = 0.05;

const list = new Intl.ListFormat("en-US");

export const slowedOf = ({ jobs }: Diagnosis) =>
  jobs
    .filter(({ verdict }) => verdict === "fabric" || verdict === "host")
    .sort((a, b) => (b.heldShare ?? 0) - (a.heldShare ?? 0));

function mean(totals: Total[], figure: (total: Total) => number | null): number | null {
  const known = totals.filter((total) => figure(total) !== null);
  const seconds = known.reduce((sum, total) => sum + total.seconds, 0);
  return seconds > 0 ? known.reduce((sum, total) => sum + figure(total)! * total.seconds, 0) / seconds : null;
}

/** The means over some totals, and the sweep among them that read the smallest share of the ports. */
export function summed(totals: Total[]) {
  const [traffic, lost] = [mean(totals, (total) => total.trafficGbps), mean(totals, (total) => total.lostGbps)];
  const swept = totals.filter(({ seconds }) => seconds > 0);
  const withLoss = totals.filter(({ lostGbps }) => lostGbps !== null);
  return {
    traffic,
    lost,
    lostShare: lost !== null && traffic !== null && lost + traffic > 0 ? lost / (lost + traffic) : null,
    worstLinkOnly: 2 * withLoss.filter(({ lostAtAdapters }) => !lostAtAdapters).length > withLoss.length,
    thinnest: swept.sort((a, b) => a.portsRead * b.ports - b.portsRead * a.ports).at(0),
    hasGap: swept.length < totals.length,
  };
}

function troubleOf({ diagnosis, totals }: Situation): State | undefined {
  const { lost, lostShare } = summed(totals);
  const roots = rootsOf(diagnosis);
  const slowed = (cause: string) => diagnosis.jobs.filter(({ verdict }) => verdict === cause).length;
  const [byFabric, byHost] = [slowed("fabric"), slowed("host")];
  const faults = serious(diagnosis.faults);
  const [cables, nodes] = [countCables(faults), countNodes(faults)];
  const congested =
    byFabric > 0 || roots.some(({ share }) => share >= LASTING_SHARE) || (lostShare ?? 0) >= NOTABLE_LOSS;
  const effects = [byFabric > 0 && `slows ${counted(byFabric, "job")}`, lost && `costs up to ${bandwidth(lost)}`];
  const origin = roots.length > 0 ? `from ${counted(roots.length, "root cause")}` : "with no clear root cause";
  const parts = [
    congested &&
      `congestion ${origin} ${list.format(effects.filter((text) => typeof text === "string")) || "holds traffic back"}`,
    byHost > 0 && `${counted(byHost, "job is", "jobs are")} slowed by a host`,
    nodes > 0 && `${counted(nodes, "node has", "nodes have")} a fault`,
    cables > 0 && `${counted(cables, "cable needs", "cables need")} attention`,
  ].filter((text) => typeof text === "string");
  if (parts.length === 0) return undefined;
  const sentence = `${parts.join("; ").replace(/^c/, "C")}.`;
  if (byFabric > 0) return { tone: "bad", word: "Jobs slowed", sentence };
  if (faults.some(({ severity }) => severity === "critical")) return { tone: "bad", word: "Faulty", sentence };
  return { tone: "warning", word: congested ? "Congested" : "Needs attention", sentence };
}

interface Doubts {
  /** For how many seconds a live fabric has been without a sweep, if that is too long. */
  silentFor?: number;
  /** The situation could not be fetched again. */
  outdated?: boolean;
  /** The incidents that are open now. They outlast a diagnosis, and some are in none. */
  open?: Pick<Incident, "kind">[];
}

export function stateOf(situation: Situation | null, { silentFor, outdated, open = [] }: Doubts = {}): State {
  const unknown = (sentence: string): State => ({ tone: "warning", word: "Cannot tell", sentence });
  if (silentFor !== undefined) {
    const sentence = `No sweep has arrived for ${duration(Math.floor(silentFor))}, so the fabric's state is unknown. Everything below is that old.`;
    return { tone: "bad", word: "Stale data", sentence };
  }
  if (outdated)
    return { tone: "bad", word: "Stale data", sentence: "Weir does not answer, so everything below is old." };
  if (open.some(({ kind }) => kind === "brokenRoutes")) {
    return {
      tone: "bad",
      word: "Broken routes",
      sentence: "The tables in force drop traffic. The open incident says what to do.",
    };
  }
  if (!situation) return unknown("There are no two sweeps to compare in this period.");
  const trouble = troubleOf(situation);
  if (trouble) return trouble;
  const { traffic, lost, thinnest, hasGap } = summed(situation.totals);
  if (traffic === null && lost === null) return unknown("No bad cable was found, but Weir has no rates for this time.");
  if (lost === null) return unknown("No bad cable was found, but without wait counters congestion cannot be seen.");
  if (thinnest && thinnest.portsRead < thinnest.ports) {
    const sentence = `Nothing is wrong where Weir can see, but a sweep read only ${count(thinnest.portsRead)} of ${count(thinnest.ports)} ports.`;
    return { tone: "warning", word: "Partly seen", sentence };
  }
  if (hasGap) {
    return { tone: "warning", word: "Partly seen", sentence: "Nothing is wrong in the sweeps, but some are missing." };
  }
  if (open.length > 0) {
    const sentence = `Nothing is wrong in the last sweeps, but ${counted(open.length, "incident is", "incidents are")} still open.`;
    return { tone: "warning", word: "Needs attention", sentence };
  }
  return {
    tone: "good",
    word: "Healthy",
    sentence: "No lasting congestion, no slowed job and no bad cable was found.",
  };
}

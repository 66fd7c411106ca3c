// A fabric's state in a word and a sentence, as the server reports it.
import type { Diagnosis } from "../../api/types";
import type { Tone } from "../../design/parts";
import { counted, duration } from "../../units/format";
import type { Total } from "./queries";

export interface State {
  tone: Tone;
  word: string;
  sentence: string;
}

const LEVELS: Record<Diagnosis["state"]["level"], Omit<State, "sentence">> = {
  stale: { tone: "bad", word: "Stale data" },
  brokenRoutes: { tone: "bad", word: "Broken routes" },
  jobsSlowed: { tone: "bad", word: "Jobs slowed" },
  faulty: { tone: "bad", word: "Faulty" },
  congested: { tone: "warning", word: "Congested" },
  needsAttention: { tone: "warning", word: "Needs attention" },
  cannotTell: { tone: "warning", word: "Cannot tell" },
  partlySeen: { tone: "warning", word: "Partly seen" },
  healthy: { tone: "good", word: "Healthy" },
};

export const slowedOf = ({ jobs }: Diagnosis) =>
  jobs
    .filter(({ verdict }) => verdict === "fabric" || verdict === "host")
    .sort((a, b) => (b.stretch ?? 0) - (a.stretch ?? 0));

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
  };
}

/** What has happened since the report was made. */
interface Doubts {
  /** For how many seconds a live fabric has been without a sweep, if that is too long. */
  silentFor?: number;
  /** The report could not be fetched again. */
  outdated?: boolean;
  /** Incidents outlast their findings by a minute. */
  openIncidents?: number;
}

export function stateOf(reported: Diagnosis["state"] | undefined, doubts: Doubts = {}): State {
  const { silentFor, outdated, openIncidents } = doubts;
  if (silentFor !== undefined) {
    const sentence = `No sweep has arrived for ${duration(Math.floor(silentFor))}, so the fabric's state is unknown. Everything below is that old.`;
    return { ...LEVELS.stale, sentence };
  }
  if (outdated) return { ...LEVELS.stale, sentence: "Weir does not answer, so everything below is old." };
  if (!reported) return { tone: "warning", word: "No data", sentence: "Weir has no sweep of this time." };
  if (reported.level === "healthy" && openIncidents) {
    const sentence = `Nothing is wrong in the last sweeps, but ${counted(openIncidents, "incident is", "incidents are")} still open.`;
    return { ...LEVELS.needsAttention, sentence };
  }
  return { ...LEVELS[reported.level], sentence: reported.sentence };
}

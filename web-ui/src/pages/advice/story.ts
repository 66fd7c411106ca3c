// A piece of advice in words.
import type { Fabric, Schema } from "../../api/types";
import type { Tone } from "../../design/parts";
import { counted, times, UNKNOWN } from "../../units/format";
import type { Status } from "./queries";

/** Predictions do not merit decimals. */
export const roughly = (share: number | null | undefined) => (share == null ? UNKNOWN : `${Math.round(share * 100)}%`);

type Known = number | null | undefined;

/** A figure before and after a change, or just once if it stays or had no value before. */
export function fromTo(before: Known, after: Known, format = roughly): string {
  return before == null || format(before) === format(after) ? format(after) : `${format(before)} → ${format(after)}`;
}

/** A job's predicted stretch, from the best end of its range to the cautious one. */
export function stretchRange({ stretch, bestStretch, speed }: Schema<"JobStretchJson">): string {
  if (speed === 0) return "stops";
  return times(bestStretch) === times(stretch) ? times(stretch) : `${times(bestStretch)} to ${times(stretch)}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const TONES: Partial<Record<string, Tone>> = {
  "being made": "accent",
  ready: "accent",
  "approved, not in force": "accent",
  "in force": "good",
  interrupted: "warning",
  stale: "warning",
  "still in force": "warning",
  "approval lapsed": "warning",
  failed: "bad",
  "taken back by Weir": "bad",
  "refused by a guard": "bad",
};

export const hasTables = (status?: Status) => ["offered", "applied", "replaced"].includes(status?.state ?? "");

export const isApproved = ({ approval }: Status) => approval != null && approval.ended === null;

export const standing = (status: Status): { label: string; tone: Tone } => ({
  label: capitalised(status.standing),
  tone: TONES[status.standing] ?? "plain",
});

/** For someone to approve it. */
export const isWaiting = ({ state, stale, approval }: Status) => state === "offered" && !stale && !approval;

/** The piece that most wants attention. Tables are passed over once a later run has found nothing to change. */
export function foremost(newestFirst: Status[]): Status | undefined {
  const latest = newestFirst.find(({ state, predicted }) => state === "running" || predicted !== null);
  if (latest && (latest.state === "running" || isWaiting(latest))) return latest;
  return newestFirst.find(isApproved) ?? newestFirst.find(({ state }) => state === "applied");
}

const NO_CHANGE: Partial<Record<Schema<"PredictedJson">["outcome"], string>> = {
  nothingToGain: "Change nothing: no other routes were found that do better.",
  routingCannotHelp: "Change nothing: the bottleneck is a host's own link, so routing cannot help.",
  cannotTell: "Change nothing yet: the counters do not show where the congested traffic goes.",
};

function movement(what: string, before: Known, after: Known, format = roughly): string | undefined {
  if (before == null || after == null || format(before) === format(after)) return undefined;
  return `${what} from ${format(before)} to ${format(after)}`;
}

/** The answer in one sentence. */
export function headline({ state, predicted, measured, problem }: Status): string {
  if (state === "running") return "Weir is looking for better routes.";
  if (!predicted) return problem ?? "The run gave no result.";
  const { outcome, changedEntries, before, after } = predicted;
  const unchanged = NO_CHANGE[outcome];
  if (unchanged) return unchanged;
  if (measured && measured.before.stretch !== null && measured.after.stretch !== null) {
    return `Under these tables, the measured mean stretch went from ${times(measured.before.stretch)} to ${times(measured.after.stretch)}.`;
  }
  const change =
    outcome === "freshTables" ? "Fresh tables" : `Changing ${counted(changedEntries, "table entry", "table entries")}`;
  const gain =
    movement("the jobs' mean stretch", before?.stretch, after.stretch, times) ??
    movement("the fullest link's load", before?.worstLoad, after.worstLoad);
  return gain ? `${change} should take ${gain}.` : `${change} should give a mean stretch of ${times(after.stretch)}.`;
}

/** Why this fabric is offered no tables, if it is not. */
export function whyNoTables({ routingMode }: Pick<Fabric, "routingMode">): string | undefined {
  if (routingMode === "static") return undefined;
  if (routingMode === "ecmp") return "This fabric hashes its flows over equal paths, which no table can steer.";
  return routingMode === "adaptive"
    ? "This fabric routes adaptively, and loading forwarding tables would turn that off."
    : "Weir does not know whether this fabric routes adaptively. If it does, loading forwarding tables would turn that off.";
}

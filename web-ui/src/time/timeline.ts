// The one range of time that all views share, as the address holds it.
import type { Fabric } from "../api/types";
import { earlier, fromSeconds, iso, later, nanos, readInstant, SECOND, type Nanos, type Range } from "./instant";

export const SPANS = {
  "5m": { label: "Last 5 minutes", seconds: 300 },
  "15m": { label: "Last 15 minutes", seconds: 900 },
  "1h": { label: "Last hour", seconds: 3600 },
  "6h": { label: "Last 6 hours", seconds: 21_600 },
  "24h": { label: "Last 24 hours", seconds: 86_400 },
  "7d": { label: "Last 7 days", seconds: 604_800 },
  "30d": { label: "Last 30 days", seconds: 2_592_000 },
};
export type Span = keyof typeof SPANS;

const DEFAULT_SPAN: Span = "15m";

/** These parts of the address follow the user from view to view. */
export const TIME_PARAMETERS = ["span", "from", "to", "at"];

export interface Timeline extends Range {
  /** `live` follows the newest sweep, `whole` is all of a recording, and `fixed` is a range that the user chose. */
  mode: "live" | "whole" | "fixed";
  span: Span;
  /** The end of the sweep that is shown. Without it, a past range is shown as its mean. */
  at: Nanos | undefined;
  interval: Nanos;
}

/** Whether the fabric was uploaded or replayed, and so has a beginning and an end. */
export const isRecording = (fabric: Fabric) => fabric.replay != null;

/** Whether it is a recording with no two sweeps, and so has neither traffic nor time to move through. */
export const isTopologyOnly = ({ replay }: Fabric) => replay != null && replay.state !== "playing" && replay.sweeps < 2;

export function timelineOf(search: URLSearchParams, fabric: Fabric): Timeline {
  const [from, to, cursor] = ["from", "to", "at"].map((name) => readInstant(search.get(name)));
  const text = search.get("span") ?? "";
  const span = Object.hasOwn(SPANS, text) ? (text as Span) : DEFAULT_SPAN;
  const interval = later(fromSeconds(fabric.intervalSeconds), 1n);
  if (from !== undefined && to !== undefined && from < to) {
    const at = cursor === undefined ? undefined : earlier(later(cursor, from), to);
    return { mode: "fixed", span, from, to, at, interval };
  }
  const last = nanos(fabric.lastSweep);
  const first = earlier(nanos(fabric.replay?.firstSweep ?? fabric.firstSweep), last - interval);
  if (isRecording(fabric)) return { mode: "whole", span, from: first, to: last, at: undefined, interval };
  const start = later(last - BigInt(SPANS[span].seconds) * SECOND, first);
  return { mode: "live", span, from: start, to: last, at: undefined, interval };
}

/** Without a range, the timeline is live again, or the whole recording. */
export function withTime(search: URLSearchParams, time: { span?: Span; range?: Range; at?: Nanos }): URLSearchParams {
  const next = new URLSearchParams(search);
  ["from", "to", "at", "play"].forEach((name) => next.delete(name));
  if (time.span === DEFAULT_SPAN) next.delete("span");
  else if (time.span) next.set("span", time.span);
  if (time.range) {
    next.set("from", iso(time.range.from));
    next.set("to", iso(time.range.to));
    if (time.at !== undefined) next.set("at", iso(time.at));
  }
  return next;
}

/**
 * How much of the timeline a question is about. `moment` is now or the cursor, and the whole range while a past range has
 * no cursor. `range` is always all of it.
 */
export type Extent = "moment" | "range";

/** The API's `from` and `to`. Neither is given for "now", and only `to` for a past moment. */
export interface Period {
  from?: string;
  to?: string;
}

export function periodOf({ mode, from, to, at }: Timeline, extent: Extent): Period {
  if (extent !== "range" && mode === "live") return {};
  if (extent === "range" || at === undefined) return { from: iso(from), to: iso(to) };
  return { to: iso(at) };
}

/** The places of the cursor: whole sweeps apart, the last at the range's end, and no more than `most`. */
export function stopsOf({ from, to, interval }: Timeline, most: number): { count: number; step: Nanos } {
  const sweeps = later((to - from) / interval, 1n);
  const step = interval * ((sweeps + BigInt(most - 1)) / BigInt(most));
  return { count: Number(later((to - from) / step, 1n)), step };
}

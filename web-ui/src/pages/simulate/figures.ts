import type { Scale } from "../../charts/CurveChart";
import { UNKNOWN, significant } from "../../units/format";

/** A mean with half its 95% interval, both to the same decimals. */
export function withMargin(value: number | null, margin: number | null, decimals: number): string {
  if (value === null) return UNKNOWN;
  return value.toFixed(decimals) + (margin === null ? "" : ` ± ${margin.toFixed(decimals)}`);
}

export const LOAD: Scale = { title: "Offered load (flits per terminal and cycle)", format: significant };
export const LATENCY: Scale = { title: "Mean latency (cycles)", format: significant };
export const THROUGHPUT: Scale = { title: "Flits per terminal and cycle", format: significant };

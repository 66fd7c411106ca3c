import type { Scale } from "../../charts/CurveChart";
import { UNKNOWN } from "../../units/format";

const digits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export const figure = (value: number) => digits.format(value);

/** A mean with half its 95% interval, both to the same decimals. */
export function withMargin(value: number | null, margin: number | null, decimals: number): string {
  if (value === null) return UNKNOWN;
  return value.toFixed(decimals) + (margin === null ? "" : ` ± ${margin.toFixed(decimals)}`);
}

export const LOAD: Scale = { title: "Offered load (flits per terminal and cycle)", format: figure };
export const LATENCY: Scale = { title: "Mean latency (cycles)", format: figure };
export const THROUGHPUT: Scale = { title: "Flits per terminal and cycle", format: figure };

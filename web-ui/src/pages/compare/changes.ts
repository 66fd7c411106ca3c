// How run B differs from run A, in words.
import type { Schema } from "../../api/types";
import { percent, UNKNOWN } from "../../units/format";

export type Run = Schema<"RunJson">;

/** The difference of two shares, in percentage points. */
export function points(change: number | null): string {
  if (change === null) return UNKNOWN;
  const size = Math.abs(change * 100).toFixed(1);
  return Number(size) === 0 ? "none" : `${change > 0 ? "+" : "−"}${size} points`;
}

export const difference = (a: number | null, b: number | null) => (a === null || b === null ? null : b - a);

export function headline(a: Record<"utilization" | "stall", { mean: number | null }>, b: typeof a): string {
  const told = (["utilization", "stall"] as const).flatMap((figure) => {
    if (a[figure].mean === null || b[figure].mean === null) return [];
    const [first, second] = [percent(a[figure].mean), percent(b[figure].mean)];
    return first === second ? `${figure} is ${first} in both` : `${figure} goes from ${first} in A to ${second} in B`;
  });
  return told.length > 0 ? `Mean ${told.join(", and ")}` : "The runs have no figure in common";
}

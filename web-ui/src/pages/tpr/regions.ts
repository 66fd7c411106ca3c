// TPR's nine regions, and where a pair of impacts lies among them.
import type { Schema, SwitchImpact } from "../../api/types";

export type Band = Schema<"Impact">;

export const BANDS: Band[] = ["benign", "mixed", "adversarial"];

/** No queue outweighs a threshold of this size. */
const UNBOUNDED = 1_000_000_000;

/** The table of TPR's authors, for ports with 128 flits of buffer, by local and then global impact. */
export const PUBLISHED: Record<Band, Record<Band, number>> = {
  benign: { benign: 64, mixed: 64, adversarial: 48 },
  mixed: { benign: -4, mixed: -20, adversarial: -40 },
  adversarial: { benign: -48, mixed: -64, adversarial: -UNBOUNDED },
};

export const isUnbounded = (threshold: number) => Math.abs(threshold) >= UNBOUNDED;

export function thresholdText(threshold: number): string {
  if (isUnbounded(threshold)) return threshold > 0 ? "Always minimal" : "Always detour";
  return `T = ${String(threshold).replace("-", "−")}`;
}

/** Where the three bands of an axis begin and end. */
export type Edges = [zero: number, low: number, high: number, top: number];

/** The axis ends at a power of two, so that it seldom changes while the switches move. */
export function edgesOf(low: number, high: number, impacts: (number | null)[]): Edges {
  let top = 1;
  while (top <= high || impacts.some((impact) => impact !== null && impact > top)) top *= 2;
  return [0, low, high, top];
}

/** From 0 to 1. Each band takes a third of the axis, however narrow it is. */
export function along(edges: Edges, impact: number, band: Band): number {
  const index = BANDS.indexOf(band);
  const [from, to] = [edges[index]!, edges[index + 1]!];
  const within = to > from ? (impact - from) / (to - from) : 0.5;
  return (index + Math.min(Math.max(within, 0), 1)) / BANDS.length;
}

/** Global impact runs to the right and local impact upwards, each from 0 to 1. */
export interface Spot {
  x: number;
  y: number;
}

export interface Axes {
  local: Edges;
  global: Edges;
}

/** Undefined if either impact is unknown. */
export function spotOf(axes: Axes, { localImpact, globalImpact, local, global }: SwitchImpact): Spot | undefined {
  if (localImpact === null || globalImpact === null || local === null || global === null) return undefined;
  return { x: along(axes.global, globalImpact, global), y: along(axes.local, localImpact, local) };
}

export const countIn = (switches: SwitchImpact[], local: Band, global: Band) =>
  switches.filter((each) => each.local === local && each.global === global).length;

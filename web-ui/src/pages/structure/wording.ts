// A fabric's shape in words.
import type { Schema, Topology } from "../../api/types";
import { count, counted, UNKNOWN } from "../../units/format";

export type Structure = Schema<"StructureJson">;

type Shape = Pick<Structure, "kind" | "dimensions" | "groups" | "zones" | "rails" | "railAligned" | "parts"> &
  Pick<Structure, "switches" | "adapters"> & { levels: unknown[] };

const list = new Intl.ListFormat("en-GB");

function family({ kind, levels, dimensions, railAligned, rails }: Shape): string {
  const sides = dimensions.join(" × ");
  return {
    noSwitch: "A fabric with no switch",
    singleSwitch: "A single switch",
    fatTree: `A ${railAligned && rails > 1 ? "rail-aligned " : ""}fat tree of ${levels.length} levels`,
    dragonfly: "A dragonfly",
    torus: `A torus of ${sides}`,
    mesh: `A mesh of ${sides}`,
    flattenedButterfly: `A flattened butterfly of ${sides}`,
    irregular: "An irregular network",
  }[kind];
}

export function shapeSentence(shape: Shape): string {
  const { kind, zones, groups, rails, railAligned, parts, switches, adapters } = shape;
  const ofRails = kind === "fatTree" && groups > 1 && rails > 1 && railAligned;
  const divisions = [
    zones > 1 && counted(zones, "zone"),
    groups > 1 && counted(groups, kind === "dragonfly" ? "group" : "pod") + (ofRails ? ` of ${rails} rails` : ""),
    rails > 1 && !ofRails && counted(rails, "rail"),
  ].filter((each) => each !== false);
  const division = divisions.length > 0 ? `, with ${list.format(divisions)}` : "";
  const size = `${counted(adapters, "adapter")}${switches > 1 ? ` on ${count(switches)} switches` : ""}`;
  return `${family(shape)}${division}: ${size}.${parts > 1 ? ` It falls into ${parts} parts with no path between them, and the figures are for the largest.` : ""}`;
}

export const ratio = (value: number | null | undefined) =>
  value == null ? UNKNOWN : `${Number(value.toFixed(2))} : 1`;

const terabits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** A capacity or, given two bounds, its range. */
export function capacity(lowerGbps: number | null | undefined, upperGbps = lowerGbps): string {
  if (lowerGbps == null || upperGbps == null) return UNKNOWN;
  const [unit, divisor] = upperGbps >= 1000 ? ["Tb/s", 1000] : ["Gb/s", 1];
  const bounds = new Set([lowerGbps, upperGbps].map((bound) => terabits.format(bound / divisor)));
  return `${[...bounds].join(" to ")} ${unit}`;
}

export function levelName(level: number, levels: number): string {
  if (levels === 1) return "Switches";
  return ["Leaves", "Spines", levels === 3 ? "Cores" : undefined][level - 1] ?? `Level ${level}`;
}

export interface RateCount {
  rate: string;
  gbps: number | null;
  cables: number;
}

/** How many cables run at each rate, the commonest first. */
export function rateCounts(cables: Pick<Topology["cables"][number], "rate" | "gbps">[]): RateCount[] {
  const counts = new Map<string, RateCount>();
  for (const { rate, gbps } of cables) {
    counts.set(rate, { rate, gbps: gbps ?? null, cables: (counts.get(rate)?.cables ?? 0) + 1 });
  }
  return [...counts.values()].sort((a, b) => b.cables - a.cables);
}

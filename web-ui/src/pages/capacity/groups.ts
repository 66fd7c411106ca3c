// The rows of a capacity report in words.
import type { Schema } from "../../api/types";
import { duration, percent, UNKNOWN } from "../../units/format";

export type Report = Schema<"CapacityJson">;
export type Group = Report["tiers"][number];

type Tier = Pick<Group, "tier" | "direction">;

export const tierKey = ({ tier, direction }: Tier) => `${tier}-${direction}`;

/** `tiers` are all of the report's, which tell a tree from a network whose switches all have hosts. */
export function tierName({ tier, direction }: Tier, tiers: Tier[]): string {
  if (tier == null) return "All tiers";
  const top = Math.max(1, ...tiers.map((each) => (each.tier ?? 0) + (each.direction === "across" ? 0 : 1)));
  const names = top === 1 ? ["host", "switch"] : ["host", "leaf", "spine", ...(top === 3 ? ["core"] : [])];
  const level = (number: number) => names[number] ?? `level ${number}`;
  const from = level(direction === "down" ? tier + 1 : tier);
  return `${from[0]!.toUpperCase()}${from.slice(1)} to ${level(direction === "up" ? tier + 1 : tier)}`;
}

export function hours(value: number | null | undefined): string {
  if (value == null) return UNKNOWN;
  return value === 0 ? "never" : duration(value * 3600);
}

/** The group with the most of a figure, among those that have it. */
export function highest<T>(groups: T[], figure: (group: T) => number | null | undefined): T | undefined {
  return groups.filter((group) => figure(group) != null).sort((a, b) => figure(b)! - figure(a)!)[0];
}

type Load = Tier & Pick<Group, "meanUtilization" | "saturatedHours">;

export function headline(tiers: Load[], threshold: number): string {
  const busiest = highest(tiers, (tier) => tier.meanUtilization);
  if (!busiest) return "No link's load is known for this time.";
  const name = (tier: Tier) => tierName(tier, tiers).toLowerCase();
  const fullest = highest(tiers, (tier) => tier.saturatedHours || null);
  const limit = `${Number((threshold * 100).toFixed(1))}%`;
  const saturation = fullest
    ? `Some link from ${name(fullest)} was at ${limit} or more for ${hours(fullest.saturatedHours)}.`
    : `No link reached ${limit}.`;
  return `Links from ${name(busiest)} were the busiest, at ${percent(busiest.meanUtilization)} on average. ${saturation}`;
}

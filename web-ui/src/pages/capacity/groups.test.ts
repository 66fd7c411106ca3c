import { expect, test } from "vitest";
import { headline, hours, tierName, type Group } from "./groups";

const tier = (
  number: number,
  direction: Group["direction"],
  mean: number | null = null,
  saturated: number | null = null,
) => ({
  tier: number,
  direction,
  meanUtilization: mean,
  saturatedHours: saturated,
});
const names = (...tiers: ReturnType<typeof tier>[]) => tiers.map((each) => tierName(each, tiers));

test("tiers are named for the levels that the fabric has", () => {
  expect(names(tier(0, "up"), tier(1, "across"))).toEqual(["Host to switch", "Switch to switch"]);
  expect(names(tier(0, "down"), tier(1, "up"), tier(2, "down"))).toEqual([
    "Leaf to host",
    "Leaf to spine",
    "Core to spine",
  ]);
  expect(names(tier(3, "up"))).toEqual(["Level 3 to level 4"]);
});

test("the headline tells the busiest tier from the saturated one, and unknown from idle", () => {
  expect(headline([tier(0, "down", 0.2, 0.5), tier(1, "up", 0.4, 0), tier(1, "down")], 0.9)).toBe(
    "Links from leaf to spine were the busiest, at 40.0% on average. Some link from leaf to host was at 90% or more for 30 min.",
  );
  expect(headline([tier(0, "up", 0, 0)], 0.7)).toContain("No link reached 70%.");
  expect(headline([tier(0, "up")], 0.9)).toBe("No link's load is known for this time.");
});

test("a saturation of microseconds is not rounded away", () => {
  expect([hours(1e-9), hours(0), hours(null)]).toEqual(["3.6 µs", "never", "unknown"]);
});

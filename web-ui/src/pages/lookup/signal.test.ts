import { expect, test } from "vitest";
import { GAUGES, trendPoints } from "./signal";

const gauge = (name: string) => GAUGES.find((each) => each.name === name)!;
const day = (number: number, value: number) => ({ day: `2030-03-0${number}T00:00:00Z`, value });

test("a small change stays small, and a missed day leaves its room", () => {
  expect(trendPoints([day(1, 1), day(2, 1), day(5, 0)], gauge("rxPowerDbm"))).toEqual([
    [0, 0.375],
    [0.25, 0.375],
    [1, 0.625],
  ]);
});

test("a rate is drawn by its power of ten, also from no errors", () => {
  const heights = trendPoints([day(1, 0), day(2, 1e-15), day(3, 1e-10)], gauge("effectiveBer")).map(([, y]) => y);
  expect(heights).toEqual([1, 0.5, 0]);
  expect(gauge("effectiveBer").format(1.5e-254)).toBe("no errors");
});

import { expect, test } from "vitest";
import { along, edgesOf, spotOf, thresholdText } from "./regions";

test("an axis reaches past its high bound and every impact", () => {
  expect(edgesOf(0.45, 0.6, [0.2, null])).toEqual([0, 0.45, 0.6, 1]);
  expect(edgesOf(0.35, 1, [])[3]).toBe(2);
  expect(edgesOf(0.35, 1, [17])[3]).toBe(32);
});

test("an impact stays in the third of the band that the server gave it", () => {
  expect(along([0, 0.4, 0.6, 1], 0.5, "mixed")).toBeCloseTo(0.5);
  expect(along([0, 0.4, 0.6, 1], 0.41, "benign")).toBeCloseTo(1 / 3);
  expect(along([0, 0.5, 0.5, 1], 0.5, "mixed")).toBeCloseTo(0.5);
});

test("a switch with an unknown impact has no place", () => {
  const edges = edgesOf(0.4, 0.6, []);
  const unknown = { guid: "0x1", name: "", localImpact: 0, globalImpact: null, local: null, global: null };
  expect(spotOf({ local: edges, global: edges }, unknown)).toBeUndefined();
});

test("the ends of the ladder are written in words", () => {
  expect([-1e9, -4, 1e9].map(thresholdText)).toEqual(["Always detour", "T = −4", "Always minimal"]);
});

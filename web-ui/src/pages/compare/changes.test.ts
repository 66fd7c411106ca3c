import { expect, test } from "vitest";
import { difference, headline, points } from "./changes";

const run = (utilization: number | null, stall: number | null) => ({
  utilization: { mean: utilization },
  stall: { mean: stall },
});

test("a change is signed, and unknown is not none", () => {
  expect([difference(0.5, 0.25), 0.1, -0.0001, difference(null, 0)].map(points)).toEqual([
    "−25.0 points",
    "+10.0 points",
    "none",
    "unknown",
  ]);
});

test("the headline tells only what both runs know", () => {
  expect(headline(run(0.2, null), run(0.4, 0.1))).toBe("Mean utilization goes from 20.0% in A to 40.0% in B");
  expect(headline(run(null, 0), run(0.4, 0))).toBe("Mean stall is 0.0% in both");
  expect(headline(run(null, null), run(0.4, 0))).toBe("The runs have no figure in common");
});

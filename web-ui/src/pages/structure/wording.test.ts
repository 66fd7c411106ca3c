import { expect, test } from "vitest";
import { capacity, rateCounts, ratio, shapeSentence } from "./wording";

const plain = { dimensions: [], groups: 0, zones: 1, rails: 1, railAligned: false, parts: 1, levels: [1] };

test("the sentence names only the divisions that there are", () => {
  const size = { ...plain, switches: 64, adapters: 2048 };
  expect(shapeSentence({ ...size, kind: "fatTree", levels: [1, 2, 3], groups: 4, rails: 8, railAligned: true })).toBe(
    "A rail-aligned fat tree of 3 levels, with 4 pods of 8 rails: 2,048 adapters on 64 switches.",
  );
  expect(shapeSentence({ ...size, kind: "dragonfly", groups: 8 })).toContain("A dragonfly, with 8 groups:");
  expect(shapeSentence({ ...size, kind: "torus", dimensions: [8, 8], parts: 2 })).toMatch(/of 8 × 8: .* 2 parts/);
  expect(shapeSentence({ ...plain, kind: "singleSwitch", switches: 1, adapters: 1 })).toBe(
    "A single switch: 1 adapter.",
  );
});

test("bounds share a unit, and unknown is not zero", () => {
  expect([capacity(800, 1600), capacity(400, 400), capacity(null)]).toEqual(["0.8 to 1.6 Tb/s", "400 Gb/s", "unknown"]);
  expect([ratio(2.5), ratio(1.0001), ratio(null)]).toEqual(["2.5 : 1", "1 : 1", "unknown"]);
});

test("cables are counted by rate", () => {
  const [slow, fast] = [
    { rate: "1xEDR", gbps: 25 },
    { rate: "4xEDR", gbps: 100 },
  ];
  expect(rateCounts([slow, fast, fast])).toEqual([
    { ...fast, cables: 2 },
    { ...slow, cables: 1 },
  ]);
});

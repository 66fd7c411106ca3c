import { expect, test } from "vitest";
import { stepsOf } from "./steps";

const iso = (seconds: number) => new Date(seconds * 1000).toISOString();
const point = (start: number, end: number, value: number | null) => ({ start: iso(start), end: iso(end), value });
const steps = (...points: ReturnType<typeof point>[]) => stepsOf(points, 0n, [({ value }) => value, () => null]);

test("time that no point covers breaks the line", () => {
  const { columns, gaps } = steps(point(0, 10, 0.2), point(30, 40, 0.4));
  expect(columns[0]).toEqual([0, 10, 10, 30, 30, 40]);
  expect(columns[1]).toEqual([0.2, 0.2, null, null, 0.4, 0.4]);
  expect(gaps).toEqual([{ from: 10, to: 30 }]);
});

test("neighbouring gaps merge", () => {
  expect(steps(point(0, 10, null), point(10, 20, null), point(25, 30, 0)).gaps).toEqual([{ from: 0, to: 25 }]);
});

test("time never runs backwards when points overlap", () => {
  expect(steps(point(0, 10, 0.1), point(8, 20, 0.2), point(12, 15, 0.3)).columns[0]).toEqual([0, 10, 10, 20]);
});

test("nanoseconds survive beside a date", () => {
  const fine = { start: "2026-01-01T00:00:00.000000001Z", end: "2026-01-01T00:00:00.000000003Z" };
  expect(stepsOf([fine], 1_767_225_600_000_000_000n, [() => 1]).columns[0]).toEqual([1e-9, 3e-9]);
});

import { expect, test } from "vitest";
import type { Total } from "./queries";
import { stateOf, summed } from "./state";

const total = (more: Partial<Total> = {}) =>
  ({ seconds: 10, trafficGbps: 9000, lostGbps: 0, lostAtAdapters: true, portsRead: 8, ports: 8, ...more }) as Total;

test("a healthy report looks so only while nothing casts doubt on it", () => {
  const healthy = { level: "healthy", sentence: "All is well." } as const;
  expect(stateOf(healthy)).toEqual({ tone: "good", word: "Healthy", sentence: "All is well." });
  expect(stateOf(healthy, { silentFor: 300 })).toMatchObject({ tone: "bad", word: "Stale data" });
  expect(stateOf(healthy, { outdated: true }).word).toBe("Stale data");
  expect(stateOf(healthy, { openIncidents: 1 }).sentence).toContain("1 incident is still open");
  expect(stateOf(undefined).word).toBe("No data");
});

test("means go by time, and leave out what is unknown", () => {
  const totals = [total({ lostGbps: 100 }), total({ lostGbps: 500, seconds: 30 }), total({ lostGbps: null })];
  expect(summed(totals).lost).toBe(400);
});

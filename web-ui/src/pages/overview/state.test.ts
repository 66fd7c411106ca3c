import { expect, test } from "vitest";
import type { Diagnosis } from "../../api/types";
import type { Total } from "./queries";
import { stateOf, summed } from "./state";

const total = (more: Partial<Total> = {}) =>
  ({ seconds: 10, trafficGbps: 9000, lostGbps: 0, lostAtAdapters: true, portsRead: 8, ports: 8, ...more }) as Total;

const situation = (found: object = {}, totals = [total()]) => ({
  diagnosis: { bottlenecks: [], jobs: [], faults: [], ...found } as unknown as Diagnosis,
  totals,
});

const [a, b] = [
  { guid: "a", port: 1 },
  { guid: "b", port: 2 },
];

test("only fresh and complete data looks healthy", () => {
  expect(stateOf(situation()).tone).toBe("good");
  expect(stateOf(situation(), { silentFor: 300 })).toMatchObject({ tone: "bad", word: "Stale data" });
  expect(stateOf(situation(), { outdated: true }).word).toBe("Stale data");
  expect(stateOf(null).word).toBe("Cannot tell");
  expect(stateOf(situation({}, [])).word).toBe("Cannot tell");
  expect(stateOf(situation({}, [total({ lostGbps: null })])).word).toBe("Cannot tell");
  expect(stateOf(situation({}, [total(), total({ portsRead: 5 })])).sentence).toContain("5 of 8 ports");
  expect(stateOf(situation({}, [total(), total({ seconds: 0, lostGbps: null })])).word).toBe("Partly seen");
});

test("an open incident that the diagnosis lacks is not healthy", () => {
  expect(stateOf(situation(), { open: [{ kind: "brokenRoutes" }] }).tone).toBe("bad");
  expect(stateOf(situation(), { open: [{ kind: "slowHost" }] }).sentence).toContain("1 incident is still open");
});

test("a root of several ports, and a cable with faults at both ends, each count once", () => {
  const found = {
    bottlenecks: [a, b].map((port) => ({ ...port, share: 0.5, group: [a, b] })),
    jobs: [{ verdict: "fabric" }, { verdict: "noSign" }],
    faults: [
      { ...a, peer: b, severity: "warning" },
      { ...b, peer: a, severity: "warning" },
      { guid: "c", port: 1, peer: null, severity: "info" },
    ],
  };
  expect(stateOf(situation(found, [total({ lostGbps: 1500 })])).sentence).toBe(
    "Congestion from 1 root cause slows 1 job and costs up to 1.5 Tb/s; 1 cable needs attention.",
  );
});

test("heavy waiting is trouble even where no root explains it", () => {
  expect(stateOf(situation({}, [total({ lostGbps: 900 })]))).toMatchObject({
    word: "Congested",
    sentence: "Congestion with no clear root cause costs up to 900 Gb/s.",
  });
});

test("means go by time, and leave out what is unknown", () => {
  const totals = [total({ lostGbps: 100 }), total({ lostGbps: 500, seconds: 30 }), total({ lostGbps: null })];
  expect(summed(totals).lost).toBe(400);
});

import { expect, test } from "vitest";
import { iso } from "../../time/instant";
import { filtered, MAX_LANES, tracksOf, type Filter } from "./listing";
import type { Incident } from "./queries";
import { scopeFor } from "./scope";

const link = (name: string, peerName: string, host: string | null = null) => ({
  guid: "0x0000000000000001",
  port: 3,
  name,
  peerGuid: "0x0000000000000002",
  peerPort: 1,
  peerName,
  host,
});

const incident = (number: number, start: bigint, end: bigint | null, more: Partial<Incident> = {}): Incident => ({
  number,
  kind: "flapping",
  severity: "warning",
  guid: "0x0000000000000001",
  port: 3,
  name: "leaf-1",
  kinds: [more.kind ?? "flapping"],
  places: [link("leaf-1", "spine-1")],
  sentence: "It went down.",
  jobs: [],
  start: iso(start),
  lastSeen: iso(end ?? start),
  end: end === null ? null : iso(end),
  figures: { share: null, spread: null, lostGbps: null, count: 3, bitErrorRate: null, stretch: null, lostGpus: null },
  now: null,
  acknowledged: null,
  acknowledgements: [],
  silenced: false,
  provenance: "measured",
  ...more,
});

test("filters combine, and the search takes words in any order", () => {
  const all = [
    incident(1, 0n, null, { jobs: ["4711"] }),
    incident(2, 0n, null, { silenced: true, severity: "critical" }),
    incident(3, 0n, 5n, { kind: "symbolErrors" }),
  ];
  const numbers = (filter: Partial<Filter>) =>
    filtered(all, { state: "all", severity: "", kind: "", text: "", ...filter }).map(({ number }) => number);
  expect(numbers({})).toEqual([1, 2, 3]);
  expect(numbers({ state: "new" })).toEqual([1]);
  expect(numbers({ state: "open", severity: "critical" })).toEqual([2]);
  expect(numbers({ state: "open", kind: "symbolErrors" })).toEqual([]);
  expect(numbers({ text: " 4711  LEAF-1 " })).toEqual([1]);
});

test("bars stay within a range of nanoseconds, and share a lane only if they do not overlap", () => {
  const [track] = tracksOf([incident(1, 0n, 150n), incident(2, 125n, null), incident(3, 175n, 900n)], {
    from: 100n,
    to: 200n,
  });
  expect(track?.bars.map(({ left, right, lane }) => [left, right, lane])).toEqual([
    [0, 0.5, 0],
    [0.25, 1, 1],
    [0.75, 1, 0],
  ]);
});

test("a storm of incidents takes no more than the lanes there are", () => {
  const storm = Array.from({ length: 50 }, (_, number) => incident(number, 0n, null));
  expect(tracksOf(storm, { from: 0n, to: 10n })).toMatchObject([{ lanes: MAX_LANES, bars: { length: 50 } }]);
});

test("the silence that is offered for an incident covers all its links, and no more than it must", () => {
  const scope = (...places: Incident["places"]) => Object.values(scopeFor(incident(1, 0n, null, { places })));
  expect(scope(link("leaf-1", "spine-1"))).toEqual(["leaf-1", "3", ""]);
  expect(scope(link("spine-1", "leaf-1"), link("leaf-1", "spine-2"))).toEqual(["leaf-1", "", ""]);
  expect(scope(link("leaf-1", "a mlx5_0", "a"), link("leaf-2", "a mlx5_1", "a"))).toEqual(["a", "", ""]);
  expect(scope(link("leaf-1", "spine-1"), link("leaf-2", "spine-2"))).toEqual(["", "", "flapping"]);
});

import { expect, test } from "vitest";
import type { Fabric } from "../api/types";
import { iso, nanos, readInstant, timeOfDay } from "./instant";
import { periodOf, stopsOf, timelineOf, withTime } from "./timeline";

const watched = {
  intervalSeconds: 10,
  firstSweep: "2026-01-01T00:00:00Z",
  lastSweep: "2026-01-02T00:00:00Z",
  replay: null,
} as Fabric;
const replayed = {
  intervalSeconds: 5e-8,
  firstSweep: "1970-01-01T00:00:00Z",
  lastSweep: "1970-01-01T00:00:00.000005Z",
  replay: {},
} as Fabric;
const none = new URLSearchParams();

test.each([
  "2026-03-04T05:06:07Z",
  "2026-03-04T05:06:10.000000001Z",
  "1970-01-01T00:00:00.5Z",
  "1969-12-31T23:59:59.9Z",
])("%s keeps every digit", (text) => expect(iso(nanos(text))).toBe(text));

test("a mangled address is the live view", () => {
  expect(readInstant("2026-13-45T00:00:00Z")).toBeUndefined();
  expect(timelineOf(new URLSearchParams("from=x&to=y&span=constructor"), watched)).toMatchObject({
    mode: "live",
    from: nanos("2026-01-01T23:45:00Z"),
  });
});

test("live views ask about now, and their charts about the range", () => {
  const live = timelineOf(new URLSearchParams("span=7d"), watched);
  expect(periodOf(live, "moment")).toEqual({});
  expect(periodOf(live, "range")).toEqual({ from: watched.firstSweep, to: watched.lastSweep });
});

test("a recording is shown whole until a cursor picks one sweep of it", () => {
  const whole = timelineOf(none, replayed);
  expect(periodOf(whole, "moment")).toEqual({ from: replayed.firstSweep, to: replayed.lastSweep });
  const paused = timelineOf(withTime(none, { range: whole, at: 1050n }), replayed);
  expect(periodOf(paused, "moment")).toEqual({ to: "1970-01-01T00:00:00.00000105Z" });
  expect(timeOfDay(paused.at!)).toBe("1.05 µs");
  expect(stopsOf(paused, 40)).toEqual({ count: 33, step: 150n });
});

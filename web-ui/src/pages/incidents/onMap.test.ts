import { expect, test } from "vitest";
import { nanos, SECOND } from "../../time/instant";
import type { Timeline } from "../../time/timeline";
import { timeOf } from "./onMap";

const minute = (number: number) => `2026-03-01T12:${number}:00Z`;
const ended = { start: minute(20), lastSeen: minute(30), end: minute(30) };
const open = { ...ended, end: null };

function shown(incident: typeof ended | typeof open, mode: Timeline["mode"], at?: number) {
  const { from, to } = timeOf(incident, {
    mode,
    span: "1h",
    from: nanos(minute(10)),
    to: nanos(minute(50)),
    at: at === undefined ? undefined : nanos(minute(at)),
    interval: 60n * SECOND,
  });
  return from && to ? [from, to].map((time) => new Date(time).getUTCMinutes()) : "the shared time";
}

test("a time within the incident is kept", () => {
  expect(shown(open, "live")).toBe("the shared time");
  expect(shown(open, "fixed", 40)).toBe("the shared time");
  expect(shown(ended, "fixed", 25)).toBe("the shared time");
});

test("any other gives way to the incident's own, from the sweep before it", () => {
  expect(shown(ended, "live")).toEqual([19, 30]);
  expect(shown(ended, "whole")).toEqual([19, 30]);
  expect(shown(ended, "fixed", 40)).toEqual([19, 30]);
  expect(shown(open, "fixed", 15)).toEqual([19, 30]);
});

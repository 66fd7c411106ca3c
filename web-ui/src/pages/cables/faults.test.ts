import { expect, test } from "vitest";
import type { Fault } from "../../api/types";
import { countCables, needingAttention } from "./faults";

const fault = (kind: string, severity: string, guid: string, port: number, peer?: [string, number]) =>
  ({ kind, severity, guid, port, peer: peer ? { guid: peer[0], port: peer[1] } : null }) as Fault;

test("a cable is listed and counted once, and a note not at all", () => {
  const places = needingAttention([
    fault("symbolErrors", "warning", "0x1", 7, ["0x2", 3]),
    fault("flapping", "critical", "0x2", 3, ["0x1", 7]),
    fault("stuckCounter", "info", "0x1", 8, ["0x3", 1]),
    fault("switchSilent", "warning", "0x4", 0),
  ]);
  expect(places.map(({ faults }) => faults.map(({ kind }) => kind))).toEqual([
    ["flapping", "symbolErrors"],
    ["switchSilent"],
  ]);
  expect(countCables(places)).toBe(1);
});

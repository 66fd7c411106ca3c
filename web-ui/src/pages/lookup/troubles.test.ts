import { expect, test } from "vitest";
import type { Diagnosis, Port } from "../../api/types";
import { portKey } from "../../shell/address";
import { carried, concerning, highest, partsOf, readGuid, troublesOf, type Cabled } from "./troubles";

const at = (node: number, port: number) => ({ guid: readGuid(String(node))!, port });
const cable = (sending: Port, receiving: Port) => ({ sending, receiving }) as Cabled;

const group = [at(1, 1), at(1, 2)];
const diagnosis = {
  bottlenecks: group.map((port) => ({ ...port, group, victims: [at(3, 1), at(1, 1)] })),
  faults: [
    { ...at(4, 1), peer: at(5, 1) },
    { ...at(6, 9), peer: null },
  ],
} as unknown as Diagnosis;

test("a root of several ports is found from any of them, once, and does not wait for itself", () => {
  expect(troublesOf(diagnosis, concerning([cable(at(2, 7), at(1, 2))])).roots).toMatchObject([at(1, 2)]);
  expect(troublesOf(diagnosis, concerning([], [at(1, 0).guid]))).toMatchObject({ roots: [at(1, 1)], waitsFor: [] });
});

test("a waiting link names its root", () => {
  const troubles = troublesOf(diagnosis, concerning([cable(at(3, 1), at(1, 5))]));
  expect(troubles).toMatchObject({ faults: [], roots: [], waitsFor: [at(1, 1)] });
});

test("a fault is found from its far end, and at a port that has lost its cable", () => {
  expect(troublesOf(diagnosis, concerning([], [at(5, 0).guid])).faults).toMatchObject([at(4, 1)]);
  expect(troublesOf(diagnosis, concerning([], [at(6, 0).guid])).faults).toMatchObject([at(6, 9)]);
});

test("a port shows the worst part that it plays", () => {
  const parts = partsOf(diagnosis);
  const ports = [at(1, 1), at(3, 1), at(5, 1), at(7, 1)];
  expect(ports.map((port) => parts.get(portKey(port)))).toEqual(["root", "waits", "fault", undefined]);
});

test("unknown figures do not count as zero", () => {
  const half = { utilization: 0.5, gbps: 200 };
  expect(carried([half, half])).toBe(200);
  expect(carried([half, { utilization: null, gbps: 200 }])).toBeNull();
  expect(highest([null])).toBeNull();
  expect(highest([null, 0.2, 0.1])).toBe(0.2);
});

test("an address takes a GUID in either case, with or without its prefix", () => {
  expect(readGuid("0X2C903ABC")).toBe("0x000000002c903abc");
  expect(readGuid("leaf1")).toBeUndefined();
});

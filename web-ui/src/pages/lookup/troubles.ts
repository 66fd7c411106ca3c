// What a diagnosis says about a few cables: those of a link, a switch or a host.
import type { Bottleneck, Diagnosis, Fault, Port, Schema } from "../../api/types";
import { portKey } from "../../shell/address";

export type Cabled = Schema<"CabledPortJson">;

/** Tells whether a port belongs to the thing on screen. */
export type Concerns = (port: Port) => boolean;

/** Both ends of these cables, and any port of these nodes, since a port that has lost its cable is still theirs. */
export function concerning(cables: Cabled[], nodes: string[] = []): Concerns {
  const ends = new Set(cables.flatMap(({ sending, receiving }) => [portKey(sending), portKey(receiving)]));
  return (port) => ends.has(portKey(port)) || nodes.includes(port.guid);
}

export interface Troubles {
  faults: Fault[];
  roots: Bottleneck[];
  /** The roots elsewhere for which these links wait. */
  waitsFor: Bottleneck[];
}

/** The API lists each port of a root that has several. The first that is given stands for them all. */
export function distinctRoots(bottlenecks: Bottleneck[]): Bottleneck[] {
  const seen = new Set<string>();
  return bottlenecks.filter((root) => {
    const key = portKey(root.group[0] ?? root);
    return !seen.has(key) && seen.add(key);
  });
}

export function troublesOf({ bottlenecks, faults }: Diagnosis, concerns: Concerns): Troubles {
  return {
    faults: faults.filter((fault) => concerns(fault) || (fault.peer !== null && concerns(fault.peer))),
    roots: distinctRoots(bottlenecks.filter(concerns)),
    waitsFor: distinctRoots(bottlenecks).filter((root) => !root.group.some(concerns) && root.victims.some(concerns)),
  };
}

export type Part = "fault" | "root" | "waits";

/** The worst part that each port plays, by its key. */
export function partsOf({ bottlenecks, faults }: Diagnosis): Map<string, Part> {
  const parts = new Map<string, Part>();
  const mark = (ports: Port[], part: Part) => ports.forEach((port) => parts.set(portKey(port), part));
  distinctRoots(bottlenecks).forEach((root) => mark(root.victims, "waits"));
  mark(bottlenecks, "root");
  faults.forEach((fault) => mark(fault.peer ? [fault, fault.peer] : [fault], "fault"));
  return parts;
}

export const highestStall = (cables: Cabled[]) =>
  highest(cables.flatMap(({ sending, receiving }) => [sending.stall, receiving.stall]));

export const isMeasured = (cables: Cabled[]) => highestStall(cables) !== null;

/** What these links carry together, or null if one of them does not say. */
export function carried(links: { utilization: number | null; gbps: number | null }[]): number | null {
  if (links.length === 0 || links.some(({ utilization, gbps }) => utilization === null || gbps === null)) return null;
  return links.reduce((sum, { utilization, gbps }) => sum + utilization! * gbps!, 0);
}

export function highest(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length === 0 ? null : known.reduce((a, b) => Math.max(a, b));
}

/** The GUID in an address, in the API's spelling. */
export function readGuid(text = ""): string | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,16})$/.exec(text.toLowerCase())?.[1];
  return digits && `0x${digits.padStart(16, "0")}`;
}

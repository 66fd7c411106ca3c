import type { Fault } from "../../api/types";
import { ofCablesAndNodes, SEVERITIES } from "../../findings/kinds";
import { portKey } from "../../shell/address";

export const faultKey = ({ kind, guid, port }: Fault) => `${kind}-${guid}-${port}`;

const worstFirst = (faults: Fault[]) =>
  faults.toSorted((a, b) => SEVERITIES[b.severity].rank - SEVERITIES[a.severity].rank);

/** The faults that call for work. The others are only worth knowing. */
export const serious = (faults: Fault[]) => faults.filter(({ severity }) => severity !== "info");

/** The faults of one cable, or with port 0 of one node. */
export interface Faulty {
  worst: Fault;
  faults: Fault[];
}

/** Each cable and node that calls for work, once, whichever end reports each fault. The worst come first. */
export function needingAttention(faults: Fault[]): Faulty[] {
  const places = new Map<string, Faulty>();
  for (const fault of worstFirst(serious(ofCablesAndNodes(faults)))) {
    const place = [fault, fault.peer ?? fault].map(portKey).sort().join();
    const known = places.get(place) ?? { worst: fault, faults: [] };
    known.faults.push(fault);
    places.set(place, known);
  }
  return [...places.values()];
}

export const countCables = (places: Faulty[]) => places.filter(({ worst }) => worst.port !== 0).length;

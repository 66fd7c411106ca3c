import type { Fault } from "../../api/types";
import { SEVERITIES } from "../../findings/kinds";

export const faultKey = ({ kind, guid, port }: Fault) => `${kind}-${guid}-${port}`;

export const worstFirst = (faults: Fault[]) =>
  faults.toSorted((a, b) => SEVERITIES[b.severity].rank - SEVERITIES[a.severity].rank);

/** The faults that call for work. The others are only worth knowing. */
export const serious = (faults: Fault[]) => faults.filter(({ severity }) => severity !== "info");

/** A cable with two faults counts once, whichever end reports each. */
export function countCables(faults: Fault[]): number {
  const ends = ({ guid, port, peer }: Fault) => [`${guid}-${port}`, peer ? `${peer.guid}-${peer.port}` : ""].sort();
  return new Set(faults.filter(({ port }) => port !== 0).map((fault) => ends(fault).join())).size;
}

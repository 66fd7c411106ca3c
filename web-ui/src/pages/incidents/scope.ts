// What a silence covers.
import { nodeName } from "../../units/format";
import { kindName } from "../../findings/kinds";
import type { Incident, Silence } from "./queries";

type Named = Parameters<typeof nodeName>[0];

/** The narrowest silence that covers every place of an incident. */
export function scopeFor({ places, kind, guid, name, port }: Incident) {
  const [only, ...others] = places;
  const isEverywhere = (has: (place: Incident["places"][number]) => boolean) => places.every(has);
  if (isWholeFabric(guid)) return { name: "", port: "", kind };
  if (others.length === 0) return { name, port: port ? String(port) : "", kind: "" };
  if (only?.host && isEverywhere(({ host }) => host === only.host)) return { name: only.host, port: "", kind: "" };
  const shared = [only?.name, only?.peerName].find(
    (end) => end && isEverywhere((place) => place.name === end || place.peerName === end),
  );
  return shared ? { name: shared, port: "", kind: "" } : { name: "", port: "", kind };
}

export const isWholeFabric = (guid: string) => BigInt(guid) === 0n;

export function scopeOf({ name, guid, port, kind }: Silence, nodes: Named[]): string {
  const what = kind ? kindName(kind) : "Everything";
  const where = name ?? (guid && nodeName(nodes.find((each) => each.guid === guid) ?? { guid }));
  return where ? `${what} at ${where}${port ? ` port ${port}` : ""}` : `${what} in the whole fabric`;
}

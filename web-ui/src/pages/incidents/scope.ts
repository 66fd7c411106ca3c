// What a silence covers.
import { count, nodeName } from "../../units/format";
import { kindName } from "../../findings/kinds";
import type { Silence } from "./queries";

type Named = Parameters<typeof nodeName>[0];

/** The node that a user has typed. No text means every node. */
export function findNode(typed: string, nodes: Named[]): { guid: string | null; problem?: string } {
  const text = typed.trim();
  if (!text) return { guid: null };
  if (/^0x[0-9a-f]{1,16}$/i.test(text)) return { guid: text };
  const found = nodes.filter((node) => nodeName(node).toLowerCase() === text.toLowerCase());
  if (found.length === 1) return { guid: found[0]!.guid };
  const problem = found.length ? `${count(found.length)} nodes have this name. Give a GUID.` : "No node has this name.";
  return { guid: null, problem };
}

export function scopeOf({ guid, port, kind }: Silence, nodes: Named[]): string {
  const what = kind ? kindName(kind) : "Everything";
  if (!guid) return `${what} in the whole fabric`;
  const node = nodeName(nodes.find((each) => each.guid === guid) ?? { guid });
  return `${what} at ${node}${port ? ` port ${port}` : ""}`;
}

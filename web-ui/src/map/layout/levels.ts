import { byRank, components, sharedNeighbours, type Vertex } from "../graph";

/** Above this share of leaf-to-leaf neighbours, a fabric is a direct network and levels say nothing about it. */
const MOST_SIDEWAYS = 0.15;

/** A spine may carry a management host or two, and is still no leaf beside neighbours that carry more. */
function isLeaf(vertex: Vertex): boolean {
  const hosts = vertex.hostLinks.length;
  const fuller = [...vertex.switches].filter((peer) => peer.hostLinks.length > hosts).length;
  return hosts > 0 && (fuller === 0 || fuller * 2 < vertex.switches.size);
}

/** Each switch's distance from the nearest leaf, by breadth-first search. An island without hosts is all level 0. */
export function levelsOf(switches: Vertex[]): Map<Vertex, number> {
  const levels = new Map<Vertex, number>();
  for (const island of components(switches)) {
    const leaves = island.filter(isLeaf);
    for (const leaf of leaves.length > 0 ? leaves : island) levels.set(leaf, 0);
  }
  for (const [vertex, level] of levels) {
    for (const peer of vertex.switches) if (!levels.has(peer)) levels.set(peer, level + 1);
  }
  return withIdleBranchesFolded(levels);
}

/**
 * A leaf or pod whose hosts are all off seems to stand above the spines. A switch that is cabled like one two levels
 * below it, and joins nothing that was not joined without it, is put beside that one, with all that hangs from it.
 */
function withIdleBranchesFolded(heights: Map<Vertex, number>): Map<Vertex, number> {
  const levels = new Map(heights);
  const beside = (vertex: Vertex, step: number) =>
    new Set([...vertex.switches].filter((peer) => heights.get(peer) === heights.get(vertex)! + step));
  const all = [...heights.keys()];
  for (let height = 2; all.some((vertex) => heights.get(vertex) === height); height++) {
    const lower = all.filter((vertex) => heights.get(vertex)! < height);
    const pods = components(lower, (a, b) => heights.get(a) !== heights.get(b));
    const podOf = new Map(pods.flatMap((pod) => pod.map((vertex) => [vertex, pod] as const)));
    for (const vertex of all.filter((each) => heights.get(each) === height)) {
      const feet = beside(vertex, -1);
      const first = [...feet].sort(byRank)[0]!;
      const isTwin = (other: Vertex) => {
        const above = beside(other, 1);
        const shared = sharedNeighbours(feet, above);
        return 4 * shared >= 3 * feet.size && 2 * shared >= above.size;
      };
      if ([...feet].every((foot) => levels.get(foot)! < height - 1)) {
        levels.set(vertex, Math.max(0, levels.get(first)! - 1));
      } else if (
        [...feet].every((foot) => podOf.get(foot) === podOf.get(first)) &&
        [...beside(first, -1)].some(isTwin)
      ) {
        levels.set(vertex, height - 2);
      }
    }
  }
  return levels;
}

export function isTree(levels: Map<Vertex, number>): boolean {
  let all = 0;
  let sideways = 0;
  for (const [vertex, level] of levels) {
    all += vertex.switches.size;
    if (level === 0) sideways += [...vertex.switches].filter((peer) => levels.get(peer) === 0).length;
  }
  return levels.size < 3 || sideways <= all * MOST_SIDEWAYS;
}

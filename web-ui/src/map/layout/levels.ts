import { byRank, components, sharedNeighbours, type Vertex } from "../graph";

/** Above this share of leaf-to-leaf neighbours, a fabric is a direct network and levels say nothing about it. */
const MOST_SIDEWAYS = 0.15;

/** A spine may carry a management host or two, and is still no leaf beside neighbours that carry more. */
function isLeaf(vertex: Vertex): boolean {
  const hosts = vertex.hostLinks.length;
  const fuller = [...vertex.switches].filter((peer) => peer.hostLinks.length > hosts).length;
  return hosts > 0 && (fuller === 0 || fuller * 2 < vertex.switches.size);
}

export interface Levels {
  levels: Map<Vertex, number>;
  /** The leaves that are cabled to cores, or to the spines of several pods. */
  outsidePods: Set<Vertex>;
}

/** Each switch's distance from the nearest leaf of a pod. An island without hosts is all level 0. */
export function levelsOf(switches: Vertex[]): Levels {
  const outsidePods = new Set<Vertex>();
  const lowest = components(switches).flatMap((island) => {
    const leaves = island.filter(isLeaf);
    return leaves.length > 0 ? leavesOfPods(leaves, outsidePods) : island;
  });
  return { levels: withIdleBranchesFolded(hopsFrom(lowest), outsidePods), outsidePods };
}

function hopsFrom(starts: Vertex[]): Map<Vertex, number> {
  const hops = new Map(starts.map((start) => [start, 0]));
  for (const [vertex, far] of hops) {
    for (const peer of vertex.switches) if (!hops.has(peer)) hops.set(peer, far + 1);
  }
  return hops;
}

/** The hosts of the leaves that share most of this one's neighbours, its own included. */
function companyOf(leaf: Vertex): number {
  const shared = new Map<Vertex, number>();
  for (const spine of leaf.switches) for (const peer of spine.switches) shared.set(peer, (shared.get(peer) ?? 0) + 1);
  return [...shared].reduce((sum, [peer, n]) => sum + (2 * n > leaf.switches.size ? peer.hostLinks.length : 0), 0);
}

function ofMedianHost(leaves: Vertex[], figure: (leaf: Vertex) => number): number {
  const byHost = leaves.flatMap((leaf) => leaf.hostLinks.map(() => figure(leaf))).sort((a, b) => a - b);
  return byHost[byHost.length >> 1]!;
}

/**
 * Hosts also sit on cores, and on leaves outside the pods. Counting from those would turn cores into spines or leaves.
 * Leaves with the usual company show where the pods and cores are, and the others are judged by those.
 */
function leavesOfPods(leaves: Vertex[], outsidePods: Set<Vertex>): Vertex[] {
  const company = new Map(leaves.map((leaf) => [leaf, companyOf(leaf)]));
  const usualCompany = ofMedianHost(leaves, (leaf) => company.get(leaf)!);
  const few = ofMedianHost(leaves, (leaf) => leaf.hostLinks.length) / 4;
  const hops = hopsFrom(leaves.filter((leaf) => 2 * company.get(leaf)! > usualCompany));
  const lower = [...hops.keys()].filter((vertex) => hops.get(vertex)! < 2);
  const pods = components(lower, (a, b) => hops.get(a) !== hops.get(b)).filter((pod) => pod.length > 1);
  const podOf = new Map(pods.flatMap((pod) => pod.map((vertex) => [vertex, pod] as const)));
  const podsJoined = (vertex: Vertex) =>
    hops.get(vertex) === 2 ? new Set([...vertex.switches].map((peer) => podOf.get(peer)).filter(Boolean)).size : 0;
  return leaves.filter((leaf) => {
    const onCores = hops.get(leaf) === 3 && [...leaf.switches].every((peer) => podsJoined(peer) > 1);
    if (!onCores && podsJoined(leaf) < 2) return true;
    const isCore = 2 * podsJoined(leaf) > pods.length && leaf.hostLinks.length <= few;
    if (!isCore) outsidePods.add(leaf);
    return false;
  });
}

/**
 * A leaf or pod whose hosts are all off seems to stand above the spines. A switch that is cabled like one two levels
 * below it, and joins nothing that was not joined without it, is put beside that one, with all that hangs from it.
 */
function withIdleBranchesFolded(heights: Map<Vertex, number>, outsidePods: Set<Vertex>): Map<Vertex, number> {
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
      if (outsidePods.has(vertex)) {
        levels.set(vertex, 0);
      } else if ([...feet].every((foot) => levels.get(foot)! < height - 1)) {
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

import { byRank, components, peerOf, type Graph, type Vertex } from "../graph";
import type { Levels } from "./levels";
import type { Block, Caption, Placement } from "./placement";
import { podsOf } from "./pods";
import { railsOf } from "./rails";

const LEVEL_NAMES = ["Leaf", "Spine", "Core"];
/** Above this oversubscription a level is a bridge between zones, and no core. */
const THIN = 2.5;
/** Between blocks, in leaves. */
const GAP = 0.7;

/**
 * Lays a tree out in levels. Taking the top level off a part of the tree leaves its pods, which are placed side by side
 * in the same way; the top level is then spread above them. Widths are counted in leaves until the last step.
 */
export function placeTree(graph: Graph, { levels, outsidePods }: Levels): Placement {
  const levelOf = (vertex: Vertex) => levels.get(vertex)!;
  const topOf = (part: Vertex[]) => part.reduce((most, vertex) => Math.max(most, levelOf(vertex)), 0);
  const height = topOf(graph.switches);
  const names = Array.from({ length: height + 1 }, (_, level) =>
    height < LEVEL_NAMES.length ? LEVEL_NAMES[level]! : `Level ${level + 1}`,
  );
  const rails = railsOf(graph);
  const blocks: Block[] = [];
  const captions: Caption[] = [];
  const across = new Map<Vertex, number>();
  const counts = { pod: 0, zone: 0 };
  let cursor = 0;

  function addBlock(row: Vertex[], from: number, to: number, where: string[]) {
    const level = levelOf(row[0]!);
    const y = height === 0 ? 0.5 : 1 - level / height;
    const room = (to - from) / row.length;
    const seats = row.map((vertex, index) => ({ vertex, room, x: from + (index + 0.5) * room, y }));
    seats.forEach(({ vertex, x }) => across.set(vertex, x));
    const label = [names[level], ...where].join(", ");
    blocks.push({ label, level, seats, x: (from + to) / 2, y, width: to - from });
  }

  function placeLeaves(leaves: Vertex[], where: string[]) {
    const railOf = (leaf: Vertex) => rails.get(leaf) ?? Infinity;
    const present = [...new Set(leaves.map(railOf))].sort((a, b) => a - b);
    // Where each rail has only a leaf or so, blocks by rail would fold nothing.
    const byRail = present.length === 1 || leaves.length >= 2 * present.length;
    const sorted = leaves.toSorted((a, b) => railOf(a) - railOf(b) || byRank(a, b));
    for (const rail of byRail ? present : [Infinity]) {
      const row = byRail ? sorted.filter((leaf) => railOf(leaf) === rail) : sorted;
      const [from, to] = [cursor, cursor + row.length];
      addBlock(row, from, to, rail === Infinity ? where : [...where, `rail ${rail}`]);
      if (rail !== Infinity) captions.push({ kind: "rail", number: rail, from, to });
      cursor = to + GAP;
    }
  }

  function placeParts(members: Vertex[], areZones: boolean, where: string[]) {
    const isApart = (vertex: Vertex) => members !== graph.switches && outsidePods.has(vertex);
    const parts = components(members, (a, b) => levelOf(a) !== levelOf(b) && !isApart(a) && !isApart(b));
    const first = (part: Vertex[]) => part.find((vertex) => levelOf(vertex) === 0) ?? part[0]!;
    const branches = parts.filter((part) => topOf(part) > 0).sort((a, b) => byRank(first(a), first(b)));
    const kind = areZones ? "zone" : "pod";
    const low = branches.filter((part) => topOf(part) === 1);
    const named = branches.length < 2 ? [] : areZones ? branches.map((part) => [part]) : podsOf(graph, low);
    for (const group of named) {
      const [from, number] = [cursor, ++counts[kind]];
      const railOf = (part: Vertex[]) => rails.get(first(part)) ?? Infinity;
      for (const part of group.toSorted((a, b) => railOf(a) - railOf(b))) {
        placePart(part, [...where, `${kind} ${number}`], group.length > 1 ? rails.get(first(part)) : undefined);
      }
      captions.push({ kind, number, from, to: cursor - GAP });
    }
    const placed = new Set(named.flat());
    for (const part of branches) if (!placed.has(part)) placePart(part, where);
    const leaves = parts.filter((part) => topOf(part) === 0).flat();
    if (leaves.length > 0) placeLeaves(leaves, where);
  }

  function cablesUpTo(level: number, part: Vertex[]): number {
    const down = part.flatMap((vertex) => (levelOf(vertex) === level ? [...vertex.ports.values()] : []));
    return down.filter((direction) => levels.get(peerOf(graph, direction)) === level - 1).length;
  }

  /** `rail` is given where the part is one rail of a pod. */
  function placePart(part: Vertex[], where: string[], rail?: number) {
    const [top, from] = [topOf(part), cursor];
    const bridged = top > 1 && cablesUpTo(top - 1, part) > THIN * cablesUpTo(top, part);
    placeParts(
      part.filter((vertex) => levelOf(vertex) < top),
      bridged,
      where,
    );
    if (cursor === from) cursor += 1 + GAP;

    // Ordering by the mean position of the switches below keeps each plane of a fat tree together. Spines all serve
    // the same leaves, and go by name so that a lost cable does not move them.
    const row = part
      .filter((vertex) => levelOf(vertex) === top)
      .map((vertex) => {
        // Summing in a fixed order keeps rounding from breaking ties.
        const below = [...vertex.switches].filter((peer) => levelOf(peer) < top && across.has(peer)).sort(byRank);
        const sum = below.reduce((total, peer) => total + across.get(peer)!, 0);
        return { vertex, pull: top === 1 ? 0 : sum / Math.max(below.length, 1) };
      })
      .sort((a, b) => a.pull - b.pull || byRank(a.vertex, b.vertex));
    addBlock(
      row.map(({ vertex }) => vertex),
      from,
      cursor - GAP,
      rail === undefined ? where : [...where, `rail ${rail}`],
    );
  }

  placeParts(graph.switches, true, []);

  const unit = 1 / (cursor - GAP);
  return {
    shape: "tree",
    aspect: 1,
    levels: blocks.length > 0 ? names : [],
    captions: captions.map((caption) => ({ ...caption, from: caption.from * unit, to: caption.to * unit })),
    blocks: blocks.map((block) => ({
      ...block,
      x: block.x * unit,
      width: block.width * unit,
      seats: block.seats.map((seat) => ({ ...seat, x: seat.x * unit, room: seat.room * unit })),
    })),
  };
}

import { reverse, type Graph, type Vertex } from "../graph";
import { placeDirect } from "./direct";
import { isTree, levelsOf } from "./levels";
import type { Block, Placement, Seat } from "./placement";
import { placeTree } from "./tree";

/** Cables that are drawn as one line, by their directions from a to b. */
export interface Bundle {
  a: Seat | Block;
  b: Seat | Block;
  directions: number[];
}

/** All the cables between two blocks, or within one. */
export interface Tie {
  a: Block;
  b: Block;
  /** The lines that stand for them. A line ends at a switch of an open block, and at the whole of a folded one. */
  bundles(aOpen: boolean, bOpen: boolean): Bundle[];
}

export interface Layout extends Placement {
  graph: Graph;
  seats: Map<Vertex, Seat>;
  blockOf: Map<Vertex, Block>;
  ties: Tie[];
}

/** Lays a fabric out by its structure. The result does not depend on the order of nodes or on the load. */
export function layOut(graph: Graph): Layout {
  const levels = levelsOf(graph.switches);
  const placement = isTree(levels.levels) ? placeTree(graph, levels) : placeDirect(graph.switches);
  const { blocks } = placement;
  const seats = new Map(blocks.flatMap((block) => block.seats.map((seat) => [seat.vertex, seat] as const)));
  const blockOf = new Map(blocks.flatMap((block) => block.seats.map((seat) => [seat.vertex, block] as const)));
  const numbers = new Map(blocks.map((block, index) => [block, index]));

  const between = new Map<number, number[]>();
  graph.ends.forEach(({ vertex }, direction) => {
    const peer = graph.ends[reverse(direction)]!.vertex;
    const [a, b] = [blockOf.get(vertex), blockOf.get(peer)];
    if (!a || !b) return;
    const [first, second] = [numbers.get(a)!, numbers.get(b)!];
    if ((first - second || vertex.rank - peer.rank) < 0) append(between, first * blocks.length + second, direction);
  });

  function tie(directions: number[]): Tie {
    const from = (direction: number) => graph.ends[direction]!.vertex;
    const to = (direction: number) => from(reverse(direction));
    const [a, b] = [blockOf.get(from(directions[0]!))!, blockOf.get(to(directions[0]!))!];
    const made: Bundle[][] = [];
    const make = (aOpen: boolean, bOpen: boolean) => {
      const sets = new Map<number, number[]>();
      for (const each of directions) {
        append(sets, (aOpen ? from(each).rank : 0) * seats.size + (bOpen ? to(each).rank : 0), each);
      }
      return [...sets.values()].map((set) => ({
        a: aOpen ? seats.get(from(set[0]!))! : a,
        b: bOpen ? seats.get(to(set[0]!))! : b,
        directions: set,
      }));
    };
    return { a, b, bundles: (aOpen, bOpen) => (made[2 * Number(aOpen) + Number(bOpen)] ??= make(aOpen, bOpen)) };
  }

  return { ...placement, graph, seats, blockOf, ties: [...between.values()].map(tie) };
}

function append(lists: Map<number, number[]>, key: number, item: number) {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

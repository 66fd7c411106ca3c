// Networks whose switches all have hosts. Their blocks stand in a ring, and a lone block fills the map.
import { components, sharedNeighbours, type Vertex } from "../graph";
import { latticeOf, walk, type Lattice } from "./lattice";
import type { Block, Placement, Point } from "./placement";

/** An irregular network of up to this many switches is one ring. */
const ONE_RING = 32;

const around = ({ x, y }: Point, radius: number, turns: number): Point => ({
  x: x + radius * Math.sin(turns * 2 * Math.PI),
  y: y - radius * Math.cos(turns * 2 * Math.PI),
});

/** The centre and diameter of one of several discs that line the unit circle without touching. */
function disc(index: number, discs: number) {
  const middle = { x: 0.5, y: 0.5 };
  if (discs === 1) return { ...middle, width: 1 };
  const share = 0.8 * Math.sin(Math.PI / Math.max(discs, 3));
  const radius = 0.5 / (1 + share);
  return { ...around(middle, radius, index / discs), width: 2 * share * radius };
}

/**
 * Two switches of a dragonfly's group have the rest of the group as common neighbours, and the ends of a global cable
 * have few or none. So groups are what stays connected by cables with over half the best overlap at both ends.
 */
function groupsOf(switches: Vertex[]): Vertex[][] | undefined {
  const overlap = (a: Vertex, b: Vertex) => sharedNeighbours(a.switches, b.switches);
  const best = new Map(switches.map((a) => [a, Math.max(0, ...[...a.switches].map((b) => overlap(a, b)))]));
  const groups = components(switches, (a, b) => overlap(a, b) * 2 > Math.max(best.get(a)!, best.get(b)!));
  const even = groups.every((group) => group.length <= (2 * switches.length) / groups.length);
  return even && groups.length > 1 && groups.length * 2 <= switches.length ? groups : undefined;
}

/** Stretches of a walk along the cables, so that neighbours tend to stay together. */
function clustersOf(switches: Vertex[]): Vertex[][] {
  const order = walk(switches);
  const size = order.length <= ONE_RING ? order.length : Math.ceil(Math.sqrt(order.length));
  return Array.from({ length: Math.ceil(order.length / size) }, (_, i) => order.slice(i * size, (i + 1) * size));
}

function circles(sets: Vertex[][], noun: string): Block[] {
  return sets.map((members, index) => {
    const place = disc(index, sets.length);
    const radius = 0.4 * place.width;
    const room = Math.min((2 * Math.PI * radius) / members.length, radius);
    const seats = members.map((vertex, i) => ({ vertex, room, ...around(place, radius, i / members.length) }));
    return { ...place, label: `${noun} ${index + 1}`, level: 0, seats };
  });
}

/** The first two dimensions make a plane, and the others tell the planes apart. */
function planes({ sides, cells }: Lattice): Pick<Placement, "aspect" | "blocks"> {
  const [columns, rows] = sides as [number, number];
  const count = cells.length / (columns * rows);
  const aspect = count === 1 ? columns / rows : 1;
  const blocks = Array.from({ length: count }, (_, index) => {
    const place = count === 1 ? { x: aspect / 2, y: 0.5, width: aspect } : disc(index, count);
    const room = count === 1 ? 1 / rows : place.width / Math.hypot(columns, rows);
    const seats = cells.slice(index * columns * rows, (index + 1) * columns * rows).flatMap((vertex, cell) => {
      const x = place.x + ((cell % columns) - (columns - 1) / 2) * room;
      const y = place.y + (Math.floor(cell / columns) - (rows - 1) / 2) * room;
      return vertex ? [{ vertex, room, x, y }] : [];
    });
    return { ...place, label: `Plane ${index + 1}`, level: 0, seats };
  });
  return { aspect, blocks: blocks.filter(({ seats }) => seats.length > 0) };
}

export function placeDirect(switches: Vertex[]): Placement {
  const plain = { aspect: 1, levels: [], captions: [] };
  const lattice = latticeOf(switches);
  if (lattice) return { ...plain, shape: "grid", ...planes(lattice) };
  const groups = groupsOf(switches);
  if (groups) return { ...plain, shape: "groups", blocks: circles(groups, "Group") };
  return { ...plain, shape: "irregular", blocks: circles(clustersOf(switches), "Cluster") };
}

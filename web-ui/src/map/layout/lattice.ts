// Finds the coordinates of the switches of a torus, mesh or HyperX, from the cables alone.
import { byRank, sharedNeighbours, type Vertex } from "../graph";

/** The switches at each place of a grid. The first dimension is the longest, and counts fastest. */
export interface Lattice {
  sides: number[];
  cells: (Vertex | undefined)[];
}

/** A missing cable can mislead the search from one origin, but seldom from many. */
const ORIGINS = 16;
const FULL = 0.9;

export function latticeOf(switches: Vertex[]): Lattice | undefined {
  const stride = Math.ceil(switches.length / ORIGINS);
  for (let index = 0; index < switches.length; index += stride) {
    const lattice = growFrom(switches[index]!, switches);
    if (lattice) return lattice;
  }
  return undefined;
}

/** Two cables of a switch run in different dimensions if they span a square, and in the same one otherwise. */
function dimensionsAt(origin: Vertex): Vertex[][] {
  const dimensions: Vertex[][] = [];
  for (const peer of [...origin.switches].sort(byRank)) {
    const same = dimensions.find((members) =>
      members.some((other) => other.switches.has(peer) || sharedNeighbours(other.switches, peer.switches) === 1),
    );
    if (same) same.push(peer);
    else dimensions.push([peer]);
  }
  return dimensions;
}

/** An axis holds the switches to which every shortest path from the origin begins in its dimension. */
function axesAt(origin: Vertex): Vertex[][] {
  const dimensions = dimensionsAt(origin);
  const reached = new Map([[origin, { hops: 0, axis: -1 }]]);
  dimensions.forEach((peers, axis) => peers.forEach((peer) => reached.set(peer, { hops: 1, axis })));
  for (const [vertex, { hops, axis }] of reached) {
    for (const peer of hops > 0 ? vertex.switches : []) {
      const known = reached.get(peer);
      if (!known) reached.set(peer, { hops: hops + 1, axis });
      else if (known.hops > hops && known.axis !== axis) known.axis = -1;
    }
  }
  return dimensions.map((_, axis) =>
    walk([origin, ...[...reached].filter(([, way]) => way.axis === axis).map(([vertex]) => vertex)]),
  );
}

/** Orders switches along their cables, starting from the end of a line if there is one. */
export function walk(members: Vertex[]): Vertex[] {
  const left = new Set(members.toSorted(byRank));
  const order: Vertex[] = [];
  let at = [...left].find((vertex) => sharedNeighbours(vertex.switches, left) === 1);
  while (left.size > 0) {
    at ??= left.values().next().value!;
    left.delete(at);
    order.push(at);
    at = [...at.switches].filter((peer) => left.has(peer)).sort(byRank)[0];
  }
  return order;
}

/** Seats the axes, and then each switch for which only one free place adjoins its seated neighbours. */
function growFrom(origin: Vertex, switches: Vertex[]): Lattice | undefined {
  const axes = axesAt(origin).sort((a, b) => b.length - a.length);
  const sides = axes.map((axis) => axis.length);
  const size = sides.reduce((product, side) => product * side, 1);
  if (axes.length < 2 || size < switches.length || FULL * size > switches.length) return undefined;

  const strides = sides.map((_, d) => sides.slice(0, d).reduce((product, side) => product * side, 1));
  const cells = new Array<Vertex | undefined>(size).fill(undefined);
  const seated = new Map<Vertex, number>();
  const seat = (vertex: Vertex, cell: number) => {
    cells[cell] = vertex;
    seated.set(vertex, cell);
  };
  const beside = (cell: number) =>
    axes.flatMap((axis, d) => {
      const own = Math.floor(cell / strides[d]!) % axis.length;
      return axis.flatMap((other, i) => (axis[own]!.switches.has(other) ? [cell + (i - own) * strides[d]!] : []));
    });

  const start = axes.reduce((cell, axis, d) => cell + axis.indexOf(origin) * strides[d]!, 0);
  axes.forEach((axis, d) =>
    axis.forEach((vertex, i) => seat(vertex, start + (i - axis.indexOf(origin)) * strides[d]!)),
  );
  for (let before = 0; before < seated.size;) {
    before = seated.size;
    for (const vertex of switches.filter((each) => !seated.has(each))) {
      const options = [...vertex.switches].flatMap((peer) => (seated.has(peer) ? [beside(seated.get(peer)!)] : []));
      const free = options[0]?.filter((cell) => !cells[cell] && options.every((each) => each.includes(cell)));
      if (free?.length === 1) seat(vertex, free[0]!);
    }
  }
  if (seated.size < FULL * switches.length) return undefined;
  for (const vertex of switches) if (!seated.has(vertex)) seat(vertex, cells.indexOf(undefined));
  return withRingsOfFour({ sides, cells });
}

/** A ring of four is a square, so it was found as two sides of two. Swapping two corners makes it one side again. */
function withRingsOfFour(lattice: Lattice): Lattice {
  const { sides, cells } = lattice;
  const d = sides.indexOf(2);
  if (sides.length < 3 || d < 0 || sides[d + 1] !== 2) return lattice;
  const stride = sides.slice(0, d).reduce((product, side) => product * side, 1);
  return withRingsOfFour({
    sides: sides.toSpliced(d, 2, 4),
    cells: cells.map((_, cell) => cells[cell + [0, 0, stride, -stride][Math.floor(cell / stride) % 4]!]),
  });
}

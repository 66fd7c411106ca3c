import type { Vertex } from "../graph";

export interface Point {
  x: number;
  y: number;
}

export interface Seat extends Point {
  vertex: Vertex;
  /** The width that the switch has to itself. */
  room: number;
}

/** Switches that fold together: a level of a pod, a dragonfly's group or a plane of a grid. It has its centre at x, y. */
export interface Block extends Point {
  label: string;
  width: number;
  level: number;
  seats: Seat[];
}

/** Names a stretch of a tree's leaves. */
export interface Caption {
  kind: "rail" | "pod" | "zone";
  number: number;
  from: number;
  to: number;
}

/** Where the switches go. A tree fills the unit square, and other shapes are 1 high and `aspect` wide. */
export interface Placement {
  shape: "tree" | "groups" | "grid" | "irregular";
  aspect: number;
  blocks: Block[];
  /** The names of a tree's levels, from the leaves up. */
  levels: string[];
  captions: Caption[];
}

import type { Size } from "../design/useSize";
import type { Vertex } from "./graph";
import type { Block, Point } from "./layout/placement";
import { halfOf, type Line, type Scene } from "./scene";
import { worstOf } from "./shares";

/** A link, which may be the worst of a bundle of `among`; a switch; or a folded block. */
export type Hit = { direction: number; among?: number } | { vertex: Vertex } | { block: Block };

const REACH = 4;
const PIECES = 6;
/** A switch with less room cannot be aimed at, so its block is hit instead. */
const AIMABLE = 5;

function distanceTo([start, bend, end]: [Point, Point, Point], { x, y }: Point): number {
  let nearest = Infinity;
  for (let piece = 1, px = start.x - x, py = start.y - y; piece <= PIECES; piece++) {
    const t = piece / PIECES;
    const dx = (1 - t) ** 2 * start.x + 2 * t * (1 - t) * bend.x + t * t * end.x - x - px;
    const dy = (1 - t) ** 2 * start.y + 2 * t * (1 - t) * bend.y + t * t * end.y - y - py;
    const along = Math.min(Math.max(-(px * dx + py * dy) / (dx * dx + dy * dy || 1), 0), 1);
    nearest = Math.min(nearest, Math.hypot(px + along * dx, py + along * dy));
    px += dx;
    py += dy;
  }
  return nearest;
}

/** The nearest line, with a preference for hot ones since they lie on top. */
function linkAt(lines: Line[], shares: Float32Array, point: Point): Hit | undefined {
  let hit: Hit | undefined;
  let best = Infinity;
  for (const line of lines) {
    for (const back of [false, true]) {
      const distance = distanceTo(halfOf(line, back), point);
      if (distance > REACH + line.width / 2) continue;
      const direction = worstOf(shares, line.directions, back);
      const score = distance - (shares[direction] || 0);
      if (score < best) [hit, best] = [{ direction, among: line.directions.length }, score];
    }
  }
  return hit;
}

/** What is under the pointer, in the order in which things cover each other. */
export function hitAt(scene: Scene, shares: Float32Array, point: Point, onTop: Line[] = []): Hit | undefined {
  const covers = ({ x, y, width, height }: Point & Size) =>
    Math.abs(point.x - x) <= width / 2 + 1 && Math.abs(point.y - y) <= height / 2 + 1;
  const box = scene.boxes.find((each) => each.room >= AIMABLE && covers(each));
  if (box) return { vertex: box.vertex };
  const outline = scene.outlines.length > 1 && scene.outlines.find((each) => each.folded && covers(each));
  if (outline) return { block: outline.block };
  return (
    linkAt(onTop, shares, point) ??
    linkAt([...scene.locals, ...scene.stubs], shares, point) ??
    linkAt(scene.trunks, shares, point)
  );
}

// A layout in pixels, folded as far as the zoom asks for.
import type { Size } from "../design/useSize";
import { reverse, type Vertex } from "./graph";
import type { Layout } from "./layout/layout";
import type { Block, Point, Seat } from "./layout/placement";

/** Zoom and pan: a pixel p of the whole map appears at k·p + (x, y). */
export interface View extends Point {
  k: number;
}

/** A quadratic curve. The half at a shows the worst of `directions`, and the half at b the worst of their reverses. */
export interface Line {
  a: Point;
  bend: Point;
  b: Point;
  width: number;
  directions: number[];
}

export interface Box extends Point, Size {
  vertex: Vertex;
  room: number;
}

export interface Outline extends Point, Size {
  block: Block;
  /** Its switches are too small to be told apart, or their cables too many. */
  folded: boolean;
  /** The directions within it that no line stands for. */
  hidden: number[];
}

export interface Scene extends Size {
  layout: Layout;
  /** Whether any line ends at a whole block. */
  bundled: boolean;
  outlines: Outline[];
  boxes: Box[];
  /** Lines between blocks, which run under the outlines. */
  trunks: Line[];
  /** Lines within blocks. */
  locals: Line[];
  /** Lines to adapters. */
  stubs: Line[];
  toPixel: (point: Point) => Point;
  /** The line of one cable, from the port that the direction leaves, however the map is folded. */
  lineOf: (direction: number) => Line | undefined;
}

export const GUTTER = 64;
export const CAPTION_HEIGHT = 18;
export const STUB_LENGTH = 40;
const MARGIN = 26;
/** Blocks of a tree are opened while the lines in sight stay under this number. */
export const MOST_LINES = 600;
/** Beyond this many, the lines between the groups or planes of a direct network are always bundled. */
const MOST_CHORDS = 150;
/** The pixels that a switch needs before its own cables are drawn. */
const OPEN_ROOM = 10;
const TICK_ROOM = 3;

const middle = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const captionKinds = ({ captions }: Layout) =>
  (["rail", "pod", "zone"] as const).filter((kind) => captions.some((caption) => caption.kind === kind));

/** A tree zooms sideways only, so that all its levels stay in sight. */
function scaleOf(layout: Layout, { width, height }: Size, view: View) {
  if (layout.shape === "tree") {
    const below = STUB_LENGTH + 16 + CAPTION_HEIGHT * captionKinds(layout).length;
    const across = (width - GUTTER - MARGIN / 2) * view.k;
    return { across, down: height - MARGIN - below, left: GUTTER * view.k + view.x, top: MARGIN };
  }
  const side = Math.max(1, Math.min((width - 2 * MARGIN) / layout.aspect, height - 2 * MARGIN));
  const [left, top] = [(width - side * layout.aspect) / 2, (height - side) / 2];
  return { across: side * view.k, down: side * view.k, left: left * view.k + view.x, top: top * view.k + view.y };
}

/** The blocks whose switches get lines of their own to other blocks: of a tree, the lowest and most central first. */
function openBlocks(layout: Layout, roomy: Outline[], inSight: Set<Block>, width: number): Set<Block> {
  const crossing = layout.ties.filter(({ a, b }) => a !== b);
  const tree = layout.shape === "tree";
  const all = crossing.reduce((sum, tie) => sum + tie.bundles(true, true).length, 0);
  if (all <= (tree ? MOST_LINES : MOST_CHORDS)) return new Set(layout.blocks);
  const open = new Set<Block>();
  if (!tree) return open;
  const ties = crossing.filter(({ a, b }) => inSight.has(a) || inSight.has(b));
  const candidates = roomy
    .filter((outline) => outline.block.level < 2 || outline.width <= width)
    .sort((a, b) => a.block.level - b.block.level || Math.abs(a.x - width / 2) - Math.abs(b.x - width / 2));
  for (const { block } of candidates) {
    open.add(block);
    const lines = ties.reduce((sum, tie) => sum + tie.bundles(open.has(tie.a), open.has(tie.b)).length, 0);
    if (lines > MOST_LINES) open.delete(block);
  }
  return open;
}

export function project(layout: Layout, size: Size, view: View): Scene {
  const tree = layout.shape === "tree";
  const { across, down, left, top } = scaleOf(layout, size, view);
  const toPixel = ({ x, y }: Point) => ({ x: left + x * across, y: top + y * down });
  const seen = ({ x, y }: Point, reach: number) =>
    x + reach > 0 && x - reach < size.width && y + reach > 0 && y - reach < size.height;
  const isRoomy = (block: Block) => block.seats[0]!.room * across >= OPEN_ROOM;

  const outlines = layout.blocks
    .map((block): Outline => {
      const width = block.width * across;
      return { block, ...toPixel(block), width, height: tree ? 16 : width, folded: true, hidden: [] };
    })
    .filter((outline) => seen(outline, outline.width / 2));
  const inSight = new Map(outlines.map((outline) => [outline.block, outline]));
  const roomy = outlines.filter(({ block }) => isRoomy(block));
  const open = openBlocks(layout, roomy, new Set(inSight.keys()), size.width);
  for (const outline of outlines) outline.folded = tree ? !open.has(outline.block) : !isRoomy(outline.block);

  /** A line meets a folded level of a tree as nearly upright as it can. */
  function anchor(end: Seat | Block, other: Seat | Block): Point {
    if (!tree || "vertex" in end || end.y === other.y || ("seats" in other && other.width > end.width)) {
      return toPixel(end);
    }
    return toPixel({ x: clamp(other.x, end.x - end.width / 2, end.x + end.width / 2), y: end.y });
  }

  function bendOf(a: Point, b: Point, block: Block | undefined): Point {
    const { x, y } = middle(a, b);
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    if (tree) return a.y === b.y ? { x, y: y + (y > top ? -1 : 1) * Math.min(down / 3, 24 + length / 3) } : { x, y };
    if (!block) {
      // Short lines hug the rim and long ones cross the middle.
      const centre = toPixel({ x: 0.5, y: 0.5 });
      const keep = Math.max(0.3, 1 - (1.6 * length) / across);
      return { x: centre.x + (x - centre.x) * keep, y: centre.y + (y - centre.y) * keep };
    }
    // In a grid, a cable that passes switches bows around them.
    const room = block.seats[0]!.room * across;
    if (layout.shape !== "grid" || length < 1.1 * room) return { x, y };
    const bow = room * (0.2 + (0.6 * length) / (block.width * across));
    return Math.abs(b.x - a.x) > Math.abs(b.y - a.y) ? { x, y: y + bow } : { x: x + bow, y };
  }

  /** The links to some of a switch's adapters, by their places among all of them. */
  function stub(seat: Seat, first: number, count: number): Line {
    const { hostLinks } = seat.vertex;
    const [at, room] = [toPixel(seat), seat.room * across];
    const directions = hostLinks.slice(first, first + count);
    if (!tree) {
      const reach = Math.min(room * 0.3, STUB_LENGTH);
      const b = { x: at.x - reach, y: at.y + reach };
      return { a: at, bend: middle(at, b), b, width: 3, directions };
    }
    const isLeaf = layout.blockOf.get(seat.vertex)!.level === 0;
    const pitch = Math.min((room * 0.8) / hostLinks.length, isLeaf ? 24 : 4);
    const a = { x: at.x + (first + count / 2 - hostLinks.length / 2) * pitch, y: at.y + 10 };
    const b = { x: a.x, y: a.y + STUB_LENGTH * (isLeaf ? 1 : 0.4) };
    return { a, bend: middle(a, b), b, width: Math.max(1, pitch * (count > 1 ? count : 0.7)), directions };
  }

  const trunks: Line[] = [];
  const locals: Line[] = [];
  for (const tie of layout.ties) {
    const within = tie.a === tie.b ? tie.a : undefined;
    if (!inSight.has(tie.a) && !inSight.has(tie.b)) continue;
    if (within && !tree && !isRoomy(within) && layout.blocks.length > 1) {
      inSight.get(within)!.hidden = tie.bundles(false, false)[0]!.directions;
      continue;
    }
    for (const bundle of tie.bundles(!!within || open.has(tie.a), !!within || open.has(tie.b))) {
      const { directions } = bundle;
      const [a, b] = [anchor(bundle.a, bundle.b), anchor(bundle.b, bundle.a)];
      const bend = bendOf(a, b, within);
      if (!seen(bend, Math.hypot(b.x - a.x, b.y - a.y))) continue;
      const narrowest = Math.min(...[bundle.a, bundle.b].map((end) => ("room" in end ? end.room : end.width))) * across;
      const ribbon = tree && a.x === b.x && ("seats" in bundle.a || "seats" in bundle.b);
      const width = ribbon
        ? clamp(1.5 * Math.sqrt(directions.length), 1, Math.max(1, narrowest / 2))
        : Math.min(1 + Math.log2(directions.length) / 3, 4);
      (within && !tree ? locals : trunks).push({ a, bend, b, width, directions });
    }
  }

  const boxes: Box[] = [];
  const stubs: Line[] = [];
  for (const seat of outlines.flatMap(({ block }) => block.seats)) {
    const { vertex } = seat;
    const [at, room, hosts] = [toPixel(seat), seat.room * across, vertex.hostLinks.length];
    if (!seen(at, room)) continue;
    const width = Math.max(1, tree ? Math.min(room * 0.8, 96) : Math.min(room * 0.45, 16));
    boxes.push({ vertex, ...at, room, width, height: tree ? 12 : width });
    if (tree && room * 0.8 >= TICK_ROOM * hosts) vertex.hostLinks.forEach((_, i) => stubs.push(stub(seat, i, 1)));
    else if (hosts > 0 && (tree || room >= 2 * OPEN_ROOM)) stubs.push(stub(seat, 0, hosts));
  }

  function lineOf(direction: number): Line | undefined {
    const [from, to] = [direction, reverse(direction)].map((end) => layout.seats.get(layout.graph.ends[end]!.vertex));
    if (from && to) {
      const [a, b, block] = [toPixel(from), toPixel(to), layout.blockOf.get(from.vertex)];
      const bend = bendOf(a, b, block === layout.blockOf.get(to.vertex) ? block : undefined);
      return { a, bend, b, width: 1, directions: [direction] };
    }
    const seat = from ?? to;
    const place = seat?.vertex.hostLinks.indexOf(from ? direction : reverse(direction)) ?? -1;
    if (!seat || place < 0) return undefined;
    const line = { ...stub(seat, place, 1), width: 1, directions: [direction] };
    return from ? line : { ...line, a: line.b, b: line.a };
  }

  const bundled = open.size < layout.blocks.length;
  return { ...size, layout, bundled, outlines, boxes, trunks, locals, stubs, toPixel, lineOf };
}

/** The half of a line at its start, or with `back` at its end, by de Casteljau's split. */
export function halfOf({ a, bend, b }: Line, back: boolean): [Point, Point, Point] {
  const end = back ? b : a;
  return [end, middle(end, bend), middle(middle(a, bend), middle(b, bend))];
}

import { nodeName } from "../units/format";
import { fit, type Palette } from "./palette";
import type { Hit } from "./pointing";
import { CAPTION_HEIGHT, captionKinds, GUTTER, halfOf, MOST_LINES, STUB_LENGTH, type Line, type Scene } from "./scene";
import { leaving, UNLIT, worstOf, worstShare } from "./shares";

type Pen = CanvasRenderingContext2D;

const NARROWEST_NAME = 44;
/** With more halves of slanting lines than this, the cool ones fade. */
const CROWD = 120;
const CAPTIONS = { rail: "Rail", pod: "Pod", zone: "Zone" };

function trace(pen: Pen, line: Line, back: boolean) {
  const [start, bend, end] = halfOf(line, back);
  pen.beginPath();
  pen.moveTo(start.x, start.y);
  pen.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
}

function stroke(pen: Pen, color: string, width: number) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

function write(pen: Pen, palette: Palette, text: string, x: number, y: number, color = palette.text) {
  pen.strokeStyle = palette.panel;
  pen.lineWidth = 4;
  pen.strokeText(text, x, y);
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}

/** Draws from cool to hot, so that hot links lie on top, and leaves out the coolest of more than `most` lines. */
function paintLines(pen: Pen, palette: Palette, lines: Line[], shares: Float32Array, most = Infinity) {
  const heat = (share: number) => (Number.isNaN(share) ? 0 : share);
  const drawn = lines
    .map((line) => {
      const halves = [worstShare(shares, line.directions), worstShare(shares, line.directions, true)] as const;
      return { line, halves, worst: Math.max(heat(halves[0]), heat(halves[1])) };
    })
    .sort((a, b) => a.worst - b.worst)
    .slice(-most);
  const slanted = drawn.filter(({ line }) => line.a.x !== line.b.x && line.a.y !== line.b.y).length;
  const faintest = most === Infinity ? 1 : Math.max(0.3, Math.min(1, CROWD / (2 * slanted)));
  for (const { line, halves } of drawn) {
    halves.forEach((share, half) => {
      const hot = Math.max(heat(share), 0) ** 3;
      pen.globalAlpha = Math.min(1, faintest + hot);
      pen.setLineDash(Number.isNaN(share) ? [3, 4] : []);
      trace(pen, line, half === 1);
      stroke(pen, palette.of(share), line.width);
    });
  }
  pen.globalAlpha = 1;
  pen.setLineDash([]);
}

function paintOutlines(pen: Pen, palette: Palette, scene: Scene, shares: Float32Array) {
  const tree = scene.layout.shape === "tree";
  if (!tree && scene.layout.blocks.length === 1) return;
  for (const { x, y, width, height, folded, hidden } of scene.outlines) {
    pen.beginPath();
    if (tree) pen.roundRect(x - width / 2, y - height / 2, width, height, 3);
    else pen.arc(x, y, width / 2, 0, 2 * Math.PI);
    // A solid bar shows that a bundle leads to the whole level, not to the switch above its end.
    pen.fillStyle = tree && folded ? palette.border : palette.panel;
    pen.fill();
    if (hidden.length === 0) stroke(pen, tree && folded && width > scene.width ? palette.muted : palette.border, 1);
    else stroke(pen, palette.of(worstShare(shares, [worstOf(shares, hidden), worstOf(shares, hidden, true)])), 3);
  }
}

function paintSwitches(pen: Pen, palette: Palette, scene: Scene, shares: Float32Array) {
  for (const { vertex, x, y, width, height } of scene.boxes) {
    const share = worstShare(shares, leaving(vertex));
    pen.fillStyle = palette.of(share);
    pen.fillRect(x - width / 2, y - height / 2, width, height);
    if (width < 6) continue;
    pen.strokeStyle = share === UNLIT ? palette.border : palette.muted;
    pen.lineWidth = 1;
    pen.strokeRect(x - width / 2, y - height / 2, width, height);
  }
}

function paintLabels(pen: Pen, palette: Palette, scene: Scene) {
  const { layout } = scene;
  pen.font = palette.font;
  pen.textAlign = "center";
  for (const { vertex, x, y, room, height } of scene.boxes) {
    if (room >= NARROWEST_NAME) write(pen, palette, fit(pen, nodeName(vertex.node), room - 6), x, y - height / 2 - 10);
  }
  if (layout.shape !== "tree") {
    for (const { block, x, y, width } of layout.blocks.length > 1 ? scene.outlines : []) {
      const roomy = width > 70;
      if (width > 20) {
        const text = roomy ? block.label : String(layout.blocks.indexOf(block) + 1);
        write(pen, palette, text, x, roomy ? y - width / 2 - 9 : y, palette.muted);
      }
    }
    return;
  }

  const leafY = scene.toPixel({ x: 0, y: layout.blocks[0]?.y ?? 1 }).y;
  const kinds = captionKinds(layout);
  const rowY = (row: number) => leafY + STUB_LENGTH + 24 + row * CAPTION_HEIGHT;
  for (const { kind, number, from, to } of layout.captions) {
    const [left, right] = [from, to].map((x) => scene.toPixel({ x, y: 0 }).x) as [number, number];
    const [start, end, y] = [Math.max(left, GUTTER), Math.min(right, scene.width), rowY(kinds.indexOf(kind))];
    if (end <= start) continue;
    pen.fillStyle = palette.raised;
    pen.fillRect(start, y - 8, end - start, 15);
    pen.fillStyle = palette.muted;
    const text = end - start > NARROWEST_NAME ? `${CAPTIONS[kind]} ${number}` : `${number}`;
    if (pen.measureText(text).width < end - start) pen.fillText(text, (start + end) / 2, y);
  }
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, GUTTER - 2, scene.height);
  pen.fillStyle = palette.muted;
  pen.textAlign = "left";
  layout.levels.forEach((name, level) => {
    const block = layout.blocks.find((each) => each.level === level);
    if (block) pen.fillText(name, 12, scene.toPixel(block).y);
  });
  if (scene.stubs.length > 0) pen.fillText("Adapters", 12, leafY + 10 + STUB_LENGTH / 2);
  kinds.forEach((kind, row) => pen.fillText(CAPTIONS[kind], 12, rowY(row)));
}

/** Draws the fabric, with `traced` as single cables over whatever bundles hold them. */
export function paintScene(pen: Pen, palette: Palette, scene: Scene, shares: Float32Array, traced: Line[]) {
  // Lines that end at the switches of a group must not be covered by the group's outline.
  const underLines = scene.layout.shape !== "tree" && !scene.bundled;
  if (underLines) paintOutlines(pen, palette, scene, shares);
  const dimmed = traced.length > 0 ? new Float32Array(shares.length).fill(UNLIT) : shares;
  paintLines(pen, palette, scene.trunks, dimmed, MOST_LINES);
  if (!underLines) paintOutlines(pen, palette, scene, shares);
  paintLines(pen, palette, scene.locals, dimmed, 2 * MOST_LINES);
  paintLines(pen, palette, scene.stubs, dimmed);
  for (const line of traced) {
    for (const back of [false, true]) {
      trace(pen, line, back);
      stroke(pen, palette.muted, back ? 1 : 3.5);
      if (!back) stroke(pen, palette.of(shares[line.directions[0]!]!), 2.5);
    }
  }
  paintSwitches(pen, palette, scene, shares);
  paintLabels(pen, palette, scene);
}

/** Marks the selection and what is pointed at, and rings the root of a congestion tree. */
export function paintMarks(pen: Pen, palette: Palette, scene: Scene, hits: Hit[], roots: number[]) {
  pen.lineCap = "round";
  for (const hit of hits) {
    if ("direction" in hit) {
      const line = scene.lineOf(hit.direction);
      for (const back of line ? [true, false] : []) {
        trace(pen, line!, back);
        stroke(pen, palette.panel, back ? 4 : 7);
        stroke(pen, palette.text, back ? 1.5 : 3.5);
      }
      continue;
    }
    const box =
      "vertex" in hit
        ? scene.boxes.find(({ vertex }) => vertex === hit.vertex)
        : scene.outlines.find(({ block }) => block === hit.block);
    if (!box) continue;
    const { x, y, width, height } = box;
    const round = "block" in hit && scene.layout.shape !== "tree";
    pen.beginPath();
    pen.roundRect(x - width / 2 - 3, y - height / 2 - 3, width + 6, height + 6, round ? width : 3);
    stroke(pen, palette.text, 2);
  }
  pen.font = palette.font;
  pen.textAlign = "left";
  roots.forEach((root, index) => {
    const line = scene.lineOf(root);
    if (!line) return;
    const [, { x, y }] = halfOf(line, false);
    pen.beginPath();
    pen.arc(x, y, 8, 0, 2 * Math.PI);
    stroke(pen, palette.panel, 5);
    stroke(pen, palette.text, 2);
    if (index === 0) write(pen, palette, "Root", x + 14, y);
  });
}

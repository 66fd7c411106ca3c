import { nodeName } from "../units/format";
import { cornerOf, HEADER, type HeatGrid } from "./heatGrid";
import { fit, type Palette } from "./palette";

type Pen = CanvasRenderingContext2D;

const LINE = 12;

/** Tens of thousands of rectangles are slow to fill, so each cell is one pixel of a picture that is then stretched. */
function pictureOf(palette: Palette, { rows, ports }: HeatGrid, shares: Float32Array): OffscreenCanvas {
  const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const packed = new Map<string, number>();
  const pack = (color: string) => {
    probe.fillStyle = color;
    probe.fillRect(0, 0, 1, 1);
    packed.set(color, new Uint32Array(probe.getImageData(0, 0, 1, 1).data.buffer)[0]!);
    return packed.get(color)!;
  };
  const image = new ImageData(ports, rows.length);
  const pixels = new Uint32Array(image.data.buffer);
  rows.forEach((row, index) => {
    if (!("node" in row)) return;
    row.ports.forEach((direction, port) => {
      const color = palette.of(shares[direction]!);
      pixels[index * ports + port - 1] = packed.get(color) ?? pack(color);
    });
  });
  const picture = new OffscreenCanvas(ports, rows.length);
  picture.getContext("2d")!.putImageData(image, 0, 0);
  return picture;
}

export function paintHeat(pen: Pen, palette: Palette, grid: HeatGrid, shares: Float32Array) {
  const { rows, ports, rowsInStrip, cell, gutter } = grid;
  if (rows.length === 0) return;
  const picture = pictureOf(palette, grid, shares);
  const every = [1, 2, 4, 8, 16, 32].find((step) => step * cell.width >= 20) ?? ports;
  const named = gutter > 100;
  pen.imageSmoothingEnabled = false;
  pen.font = palette.font;

  for (let first = 0; first < rows.length; first += rowsInStrip) {
    const count = Math.min(rowsInStrip, rows.length - first);
    const { x, y } = cornerOf(grid, first, 1);
    const [width, height] = [ports * cell.width, count * cell.height];
    pen.drawImage(picture, 0, first, ports, count, x, y, width, height);
    pen.fillStyle = palette.panel;
    for (let i = 0; cell.width >= 6 && i <= ports; i++) pen.fillRect(Math.round(x + i * cell.width), y, 1, height);
    for (let i = 0; cell.height >= 6 && i <= count; i++) pen.fillRect(x, Math.round(y + i * cell.height), width, 1);

    pen.fillStyle = palette.muted;
    pen.textAlign = "center";
    for (let port = every; port <= ports; port += every)
      pen.fillText(`${port}`, x + (port - 0.5) * cell.width, HEADER / 2);
    pen.textAlign = "right";
    pen.fillText("Port", x - 6, HEADER / 2);

    let free = HEADER;
    rows.slice(first, first + count).forEach((row, i) => {
      const middle = y + (i + 0.5) * cell.height;
      pen.textAlign = named && "label" in row ? "left" : "right";
      pen.fillStyle = "label" in row ? palette.muted : palette.text;
      if (named && "node" in row) pen.fillText(fit(pen, nodeName(row.node), gutter - 14), x - 6, middle);
      else if (named && "label" in row) pen.fillText(row.label, x, middle, width);
      else if ("label" in row && middle >= free && middle + 2 * LINE <= HEADER + rowsInStrip * cell.height) {
        const words = row.label.split(", ").slice(0, 2);
        words.forEach((word, line) => pen.fillText(word, x - 6, middle + (line + 0.5) * LINE, gutter - 10));
        free = middle + words.length * LINE;
      }
    });
  }
}

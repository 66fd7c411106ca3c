// Where the heat map's cells go: a row for each switch and a column for each port, wrapped into strips side by side.
import type { Size } from "../design/useSize";
import type { Vertex } from "./graph";
import type { Layout } from "./layout/layout";
import type { Block, Point } from "./layout/placement";

/** A switch, or the heading of the block whose switches follow. */
export type Row = Vertex | Block;

export interface HeatGrid {
  rows: Row[];
  ports: number;
  rowsInStrip: number;
  cell: Size;
  /** Left of each strip, for names. */
  gutter: number;
  stripWidth: number;
}

export const HEADER = 18;
const NAMED_ROW = 10;
const LARGEST_CELL = 22;
const MOST_STRIPS = 16;

/** Uses as many strips as make the cells largest. The highest level comes first, as on the map. */
export function heatGrid(layout: Layout, { width, height }: Size): HeatGrid {
  const blocks = layout.blocks.toSorted((a, b) => b.level - a.level);
  const rows = blocks.flatMap((block): Row[] => [block, ...block.seats.map(({ vertex }) => vertex)]);
  const ports = layout.graph.switches.reduce((most, vertex) => Math.max(most, ...vertex.ports.keys()), 1);
  const options = Array.from({ length: MOST_STRIPS }, (_, index): HeatGrid => {
    const rowsInStrip = Math.max(1, Math.ceil(rows.length / (index + 1)));
    const down = Math.min((height - HEADER) / rowsInStrip, LARGEST_CELL);
    const gutter = down >= NAMED_ROW ? 104 : 56;
    const stripWidth = (width - 12) / (index + 1);
    const cell = { width: Math.min((stripWidth - gutter) / ports, 2 * LARGEST_CELL), height: down };
    return { rows, ports, rowsInStrip, cell, gutter, stripWidth };
  });
  // Names are worth narrower cells.
  const worth = ({ cell }: HeatGrid) => Math.min(cell.width, cell.height) * (cell.height >= NAMED_ROW ? 2 : 1);
  return options.reduce((best, option) => (worth(option) > worth(best) ? option : best));
}

/** The top left corner of a cell. Ports count from 1. */
export function cornerOf(grid: HeatGrid, row: number, port: number): Point {
  return {
    x: Math.floor(row / grid.rowsInStrip) * grid.stripWidth + grid.gutter + (port - 1) * grid.cell.width,
    y: HEADER + (row % grid.rowsInStrip) * grid.cell.height,
  };
}

/** The switch at a point, and its port, which is below 1 in the gutter. */
export function cellAt(grid: HeatGrid, { x, y }: Point): { vertex: Vertex; port: number } | undefined {
  const [strip, line] = [Math.floor(x / grid.stripWidth), Math.floor((y - HEADER) / grid.cell.height)];
  const row = line >= 0 && line < grid.rowsInStrip ? grid.rows[strip * grid.rowsInStrip + line] : undefined;
  const port = Math.floor((x - strip * grid.stripWidth - grid.gutter) / grid.cell.width) + 1;
  return row && "node" in row ? { vertex: row, port } : undefined;
}

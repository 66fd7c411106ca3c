import "./map.css";
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type MouseEvent } from "react";
import { useTheme } from "../design/theme";
import { useSize } from "../design/useSize";
import { Description } from "./Description";
import type { MapProps } from "./FabricMap";
import { isSwitch, reverse, type Vertex } from "./graph";
import { cellAt, cornerOf, heatGrid } from "./heatGrid";
import type { Point } from "./layout/placement";
import { paintHeat } from "./paintHeat";
import { freshPen, readPalette } from "./palette";
import type { Hit } from "./pointing";
import { Tip } from "./Tip";

const MOVES: Record<string, [rows: number, ports: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

function hitOf(vertex: Vertex, port: number): Hit {
  const direction = vertex.ports.get(port);
  return direction === undefined ? { vertex } : { direction };
}

/** Every port of every switch, coloured by what leaves it. */
export function HeatMap({ layout, shares, explain, roots = [], selected, onSelect, stamp }: MapProps) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(frame);
  const theme = useTheme();
  const [pointer, setPointer] = useState<Point>();
  const grid = useMemo(() => heatGrid(layout, size), [layout, size]);
  const { ends } = layout.graph;

  useEffect(() => {
    if (size.width === 0) return;
    paintHeat(freshPen(canvas.current!, size.width, size.height), readPalette(), grid, shares);
    canvas.current!.dataset.drawn = stamp ?? "";
  }, [grid, size, shares, theme, stamp]);

  function hitAt(point: Point): Hit | undefined {
    const cell = cellAt(grid, point);
    return cell && hitOf(cell.vertex, cell.port);
  }

  /** A link that leaves an adapter has no cell, so its switch's port stands for it. Port 0 is the whole row. */
  function cellOf(hit: Hit | undefined) {
    if (!hit || "block" in hit) return undefined;
    if ("vertex" in hit) return { vertex: hit.vertex, port: 0 };
    return [ends[hit.direction], ends[reverse(hit.direction)]].find((end) => end && isSwitch(end.vertex));
  }

  function mark(hit: Hit | undefined, key: string | number) {
    const cell = cellOf(hit);
    const row = cell ? grid.rows.indexOf(cell.vertex) : -1;
    if (!cell || row < 0) return null;
    const { x, y } = cornerOf(grid, row, cell.port || 1);
    const width = grid.cell.width * (cell.port ? 1 : grid.ports);
    return <i key={key} className="heat-mark" style={{ left: x, top: y, width, height: grid.cell.height }} />;
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const switches = grid.rows.filter((row) => "node" in row);
    const from = cellOf(selected);
    const vertex = switches[from ? switches.indexOf(from.vertex) + move[0] : 0];
    if (!vertex) return;
    const cabled = [0, ...vertex.ports.keys()].sort((a, b) => a - b);
    const port = from?.port ?? 0;
    const next = move[1] > 0 ? cabled.find((each) => each > port) : cabled.findLast((each) => each <= port + move[1]);
    onSelect?.(hitOf(vertex, next ?? port));
  }

  const place = ({ nativeEvent }: MouseEvent) => ({ x: nativeEvent.offsetX, y: nativeEvent.offsetY });
  const hover = pointer && hitAt(pointer);
  return (
    <div className="map" ref={frame}>
      <canvas
        ref={canvas}
        className="pointing"
        role="img"
        aria-label="Heat map with a row for each switch and a column for each port. The arrow keys select a port."
        data-testid="heat-map"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onMouseMove={(event) => setPointer(place(event))}
        onMouseLeave={() => setPointer(undefined)}
        onClick={(event) => onSelect?.(hitAt(place(event)))}
      />
      {roots.map((direction) => mark({ direction }, direction))}
      {mark(selected, "selected")}
      {pointer && hover && (
        <Tip at={pointer} within={size}>
          <Description graph={layout.graph} hit={hover} explain={explain} />
        </Tip>
      )}
    </div>
  );
}

import "./map.css";
import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type MouseEvent } from "react";
import { useTheme } from "../design/theme";
import { useSize } from "../design/useSize";
import { count } from "../units/format";
import { Description } from "./Description";
import type { Layout } from "./layout/layout";
import type { Block, Point } from "./layout/placement";
import { paintMarks, paintScene } from "./paint";
import { freshPen, readPalette } from "./palette";
import { hitAt, type Hit } from "./pointing";
import { MOST_LINES, project, type View } from "./scene";
import { Tip } from "./Tip";

const DEEPEST_ZOOM = 400;
/** More lit cables than this are shown by their bundles. */
const MOST_TRACED = 300;
const NONE: number[] = [];
const PAN_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
};

export interface MapProps {
  layout: Layout;
  shares: Float32Array;
  explain: (direction: number) => string;
  lit?: number[];
  roots?: number[];
  selected?: Hit;
  onSelect?: (hit: Hit | undefined) => void;
  /** Names the figures on the canvas once they are drawn, for tests and benchmarks to wait for. */
  stamp?: string;
}

/** The map, with zoom, pan, hover and selection. It knows nothing of what its colours stand for. */
export function FabricMap({ layout, shares, explain, lit = NONE, roots = NONE, selected, onSelect, stamp }: MapProps) {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const size = useSize(frame);
  const theme = useTheme();
  const [view, setView] = useState<View>(zoomIdentity);
  const [pointer, setPointer] = useState<Point>();
  const [zoomer] = useState(() => zoom<HTMLCanvasElement, unknown>().scaleExtent([1, DEEPEST_ZOOM]).clickDistance(4));
  const scene = useMemo(() => project(layout, size, view), [layout, size, view]);
  const traced = useMemo(
    () => (lit.length > MOST_TRACED ? [] : lit.flatMap((direction) => scene.lineOf(direction) ?? [])),
    [scene, lit],
  );
  const hover = useMemo(() => pointer && hitAt(scene, shares, pointer, traced), [scene, shares, pointer, traced]);
  const target = () => select(canvas.current!);
  const leftOut = Math.max(0, scene.trunks.length - MOST_LINES) + Math.max(0, scene.locals.length - 2 * MOST_LINES);

  useEffect(() => {
    zoomer
      .translateExtent([
        [0, 0],
        [size.width, size.height],
      ])
      .on("zoom", (event: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
        setView(event.transform);
        setPointer(undefined);
      });
    // Moving by nothing brings the view back within the new bounds.
    zoomer.translateBy(select(canvas.current!).call(zoomer), 0, 0);
  }, [zoomer, size]);

  useEffect(() => {
    if (scene.width === 0) return;
    const target = canvas.current!;
    const request = requestAnimationFrame(() => {
      paintScene(freshPen(target, scene.width, scene.height), readPalette(), scene, shares, traced);
      target.dataset.drawn = stamp ?? "";
    });
    return () => cancelAnimationFrame(request);
  }, [scene, shares, traced, theme, stamp]);

  useEffect(() => {
    const hits = [selected, hover].filter((hit) => hit !== undefined);
    paintMarks(freshPen(overlay.current!, scene.width, scene.height), readPalette(), scene, hits, roots);
  }, [scene, selected, hover, roots, theme]);

  function centre(point: Point) {
    const { x, y } = scene.toPixel(point);
    zoomer.translateTo(target(), (x - view.x) / view.k, (y - view.y) / view.k);
  }

  function unfold(block: Block) {
    const { width } = scene.outlines.find((outline) => outline.block === block)!;
    const room = layout.shape === "tree" ? size.width : Math.min(size.width, size.height);
    zoomer.scaleBy(target(), Math.max(2, (0.8 * room) / width));
    centre(block);
  }

  /** About the selected switch, so that it stays in sight. */
  function zoomBy(factor: number) {
    const box = scene.boxes.find(({ vertex }) => selected && "vertex" in selected && vertex === selected.vertex);
    zoomer.scaleBy(target(), factor, box && [box.x, box.y]);
  }

  function step(by: number) {
    const seats = [...layout.seats.values()];
    const at = seats.findIndex(({ vertex }) => selected && "vertex" in selected && vertex === selected.vertex);
    const next = seats.at(at < 0 ? Math.min(by, 0) : (at + by) % seats.length);
    if (!next) return;
    centre(next);
    onSelect?.({ vertex: next.vertex });
  }

  const place = ({ nativeEvent }: MouseEvent) => ({ x: nativeEvent.offsetX, y: nativeEvent.offsetY });

  function onClick(event: MouseEvent) {
    const hit = hitAt(scene, shares, place(event), traced);
    if (hit && "block" in hit) unfold(hit.block);
    else onSelect?.(hit);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const pan = PAN_KEYS[event.key];
    if (pan) zoomer.translateBy(target(), pan[0] / view.k, pan[1] / view.k);
    else if (event.key === "+" || event.key === "=") zoomBy(2);
    else if (event.key === "-") zoomBy(0.5);
    else if (event.key === "0") zoomer.transform(target(), zoomIdentity);
    else if (onSelect && (event.key === "n" || event.key === "p")) step(event.key === "n" ? 1 : -1);
    else return;
    event.preventDefault();
  }

  return (
    <div className="map" ref={frame}>
      <canvas
        ref={canvas}
        className={hover ? "pointing" : undefined}
        role="img"
        aria-label={`Map of the fabric. Plus and minus zoom, and the arrow keys pan.${
          onSelect ? " N and P select the next and the previous switch." : ""
        }`}
        data-testid="map"
        tabIndex={0}
        onKeyDown={onKeyDown}
        onMouseMove={(event) => setPointer(place(event))}
        onMouseLeave={() => setPointer(undefined)}
        onClick={onClick}
      />
      <canvas ref={overlay} className="overlay" aria-hidden />
      {layout.seats.size === 0 && <p className="map-note">This fabric has no switch to draw.</p>}
      {leftOut > 0 && <p className="map-note">The {count(leftOut)} coolest lines are left out. Zoom in for more.</p>}
      <div className="map-zoom">
        <button className="icon" aria-label="Zoom in" onClick={() => zoomBy(2)}>
          +
        </button>
        <button className="icon" aria-label="Zoom out" onClick={() => zoomBy(0.5)}>
          −
        </button>
        <button onClick={() => zoomer.transform(target(), zoomIdentity)}>Fit</button>
      </div>
      {pointer && hover && (
        <Tip at={pointer} within={size}>
          <Description graph={layout.graph} hit={hover} explain={explain} />
        </Tip>
      )}
    </div>
  );
}

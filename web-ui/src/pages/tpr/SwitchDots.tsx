import { useEffect, useRef, useState, type MouseEvent } from "react";
import { token, useTheme } from "../../design/theme";
import { useSize, type Size } from "../../design/useSize";
import type { Spot } from "./regions";

export interface Dot extends Spot {
  guid: string;
  name: string;
}

interface Props {
  dots: Dot[];
  selected: string;
  /** Where the selected switch has been, oldest first. It breaks where the impacts were unknown. */
  trail: (Spot | undefined)[];
  onSelect: (guid: string) => void;
}

/** Shorter than a step of the time bar's playing. */
const GLIDE_MS = 350;
const REACH_PX = 10;

/** More switches are drawn as small squares, which cost less without a GPU. */
const MOST_DISCS = 300;

/** The canvas overhangs the regions by this much, so that dots on the rim are whole. As in tpr.css. */
const RIM_PX = 10;

const pixelOf = ({ x, y }: Spot, { width, height }: Size): [number, number] => [
  RIM_PX + x * (width - 2 * RIM_PX),
  height - RIM_PX - y * (height - 2 * RIM_PX),
];

function paint(ctx: CanvasRenderingContext2D, size: Size, dots: Dot[], selected: string, trail: Props["trail"]) {
  const disc = (spot: Spot, radius: number) => {
    ctx.beginPath();
    ctx.arc(...pixelOf(spot, size), radius, 0, 2 * Math.PI);
  };
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  ctx.clearRect(0, 0, size.width, size.height);
  ctx.fillStyle = token("series-1");
  ctx.globalAlpha = 0.65;
  for (const dot of dots) {
    if (dots.length > MOST_DISCS) {
      const [x, y] = pixelOf(dot, size);
      ctx.fillRect(x - 3, y - 3, 6, 6);
    } else {
      disc(dot, 5);
      ctx.fill();
    }
  }
  ctx.fillStyle = ctx.strokeStyle = token("series-2");
  ctx.lineWidth = 2;
  trail.forEach((spot, index) => {
    if (!spot) return;
    ctx.globalAlpha = 0.3 + (0.7 * index) / trail.length;
    disc(spot, 2.5);
    ctx.fill();
    ctx.beginPath();
    ctx.moveTo(...pixelOf(trail[index - 1] ?? spot, size));
    ctx.lineTo(...pixelOf(spot, size));
    ctx.stroke();
  });
  ctx.globalAlpha = 1;
  const chosen = dots.find(({ guid }) => guid === selected);
  if (!chosen) return;
  disc(chosen, 5);
  ctx.fill();
  disc(chosen, 8.5);
  ctx.stroke();
}

/** A dot for each switch, which glides to its new place unless the user has asked for less motion. */
export function SwitchDots({ dots, selected, trail, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<Dot[]>([]);
  const size = useSize(canvas);
  const theme = useTheme();
  const [near, setNear] = useState<Dot[]>([]);

  useEffect(() => {
    const ctx = canvas.current!.getContext("2d")!;
    const before = new Map(drawn.current.map((dot) => [dot.guid, dot]));
    const moves = dots.map((to) => ({ from: before.get(to.guid) ?? to, to }));
    const still =
      matchMedia("(prefers-reduced-motion: reduce)").matches ||
      moves.every(({ from, to }) => from.x === to.x && from.y === to.y);
    const start = performance.now();
    let request = 0;
    function step() {
      const left = still ? 0 : (1 - Math.min((performance.now() - start) / GLIDE_MS, 1)) ** 2;
      drawn.current = moves.map(({ from, to }) => ({
        ...to,
        x: to.x + (from.x - to.x) * left,
        y: to.y + (from.y - to.y) * left,
      }));
      paint(ctx, size, drawn.current, selected, trail);
      if (left > 0) request = requestAnimationFrame(step);
    }
    step();
    return () => cancelAnimationFrame(request);
  }, [dots, selected, trail, size, theme]);

  /** Nearest first. */
  function dotsAt({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Dot[] {
    const distance = (dot: Dot) => {
      const [x, y] = pixelOf(dot, size);
      return Math.hypot(x - offsetX, y - offsetY);
    };
    return dots.filter((dot) => distance(dot) <= REACH_PX).sort((a, b) => distance(a) - distance(b));
  }

  return (
    <canvas
      ref={canvas}
      width={Math.round(size.width * devicePixelRatio)}
      height={Math.round(size.height * devicePixelRatio)}
      role="img"
      aria-label="Each switch by its local and global impact. The table of switches has the same figures."
      title={near[0] && near[0].name + (near.length > 1 ? ` and ${near.length - 1} more` : "")}
      style={{ cursor: near[0] && "pointer" }}
      onMouseMove={(event) => setNear(dotsAt(event))}
      onClick={(event) => onSelect(dotsAt(event)[0]?.guid ?? "")}
    />
  );
}

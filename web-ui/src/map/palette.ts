import { interpolateRgb, piecewise, quantize } from "d3-interpolate";
import { HEAT_TOKENS } from "../design/heat";
import { token } from "../design/theme";
import { UNLIT } from "./shares";

const RAMP_STEPS = 41;

export type Palette = ReturnType<typeof readPalette>;

/** The present theme's colours, for a canvas. */
export function readPalette() {
  const ramp = quantize<string>(piecewise(interpolateRgb, HEAT_TOKENS.map(token)), RAMP_STEPS);
  const [unknown, border] = [token("unknown"), token("border")];
  return {
    raised: token("raised"),
    panel: token("panel"),
    border,
    text: token("text"),
    muted: token("muted"),
    accent: token("accent"),
    font: `11px ${token("font")}`,
    of(share: number): string {
      if (Number.isNaN(share)) return unknown;
      return share === UNLIT ? border : ramp[Math.round(Math.min(Math.max(share, 0), 1) * (RAMP_STEPS - 1))]!;
    },
  };
}

/** Clears a canvas, sizes it for the screen, and returns a pen that counts in CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const pen = canvas.getContext("2d")!;
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  pen.textBaseline = "middle";
  return pen;
}

/** Shortens a name from the front, since names in one fabric tend to differ at their ends. */
export function fit(pen: CanvasRenderingContext2D, name: string, width: number): string {
  let text = name;
  for (let cut = 1; cut < name.length && pen.measureText(text).width > width; cut++) text = `…${name.slice(cut)}`;
  return text;
}

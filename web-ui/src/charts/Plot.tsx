import "uplot/dist/uPlot.min.css";
import "./chart.css";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import uPlot from "uplot";
import { token, useTheme } from "../design/theme";
import { useSize } from "../design/useSize";

export type PlotOptions = Omit<uPlot.Options, "width" | "height">;

interface Props {
  label: string;
  /** Called when the size, the theme or `shape` changes, and not for new data. */
  options: () => PlotOptions;
  /** Anything that differs whenever the options would. */
  shape: string;
  data: uPlot.AlignedData;
  /** The legend. */
  children?: ReactNode;
}

/** An axis in the page's style. */
export const axis = (): uPlot.Axis => ({
  stroke: token("muted"),
  font: `11px ${token("font")}`,
  labelFont: `11px ${token("font")}`,
  grid: { stroke: token("border"), width: 1 },
  ticks: { show: false },
});

/** A uPlot chart that fills its place. */
export function Plot({ label, options, shape, data, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const size = useSize(frame);
  const theme = useTheme();
  const create = useEffectEvent(
    () => new uPlot({ padding: [8, 24, 0, 0], legend: { show: false }, ...options(), ...size }, data, frame.current!),
  );

  useEffect(() => {
    const created = create();
    plot.current = created;
    return () => created.destroy();
  }, [size, theme, shape]);

  useEffect(() => plot.current?.setData(data), [data]);

  return (
    <div className="chart">
      <div className="chart-plot" ref={frame} role="img" aria-label={label} />
      <div className="chart-legend">{children}</div>
    </div>
  );
}

/** An entry of a legend. `color` is a design token. */
export function Key({ color, children }: { color: string; children: ReactNode }) {
  return (
    <span>
      <i style={{ background: `var(--${color})` }} />
      {children}
    </span>
  );
}

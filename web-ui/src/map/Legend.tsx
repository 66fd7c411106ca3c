import { heatColor } from "../design/heat";

/** The colours of a few named states. */
export type Steps = Record<string, number>;

export function Legend({ label, steps, note }: { label: string; steps?: Steps; note?: string }) {
  return (
    <div className="map-legend">
      <span>{label}</span>
      {steps ? (
        Object.entries(steps).map(([name, share]) => (
          <span className="key" key={name}>
            <i className="swatch" style={{ background: heatColor(share) }} />
            {name}
          </span>
        ))
      ) : (
        <span className="key">
          0%
          <i className="ramp" />
          100%
        </span>
      )}
      <span className="key">
        <i className="unknown" />
        Unknown
      </span>
      <span className="note" title={note}>
        {note}
      </span>
    </div>
  );
}

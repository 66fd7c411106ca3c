import { Panel } from "../../design/parts";
import { moment, seconds } from "../../time/instant";
import { useTime } from "../../time/useTime";
import { kindName, placeName, SEVERITIES } from "../../findings/kinds";
import { tracksOf } from "./listing";
import type { Incident } from "./queries";

const LANE_PIXELS = 9;
const TICKS = [0n, 1n, 2n, 3n, 4n];

interface Props {
  incidents: Incident[];
  chosen: string;
  onChoose: (number: string) => void;
}

/** The incidents as bars over the shared range. The keyboard reaches each through the list instead. */
export function IncidentTimeline({ incidents, chosen, onChoose }: Props) {
  const time = useTime();
  const step = (time.to - time.from) / 4n;
  const legend = (
    <span className="incident-legend muted">
      <i className="incident-bar critical" /> Critical <i className="incident-bar warning" /> Warning
      <i className="incident-bar warning ended" /> Ended
    </span>
  );
  return (
    <Panel title="Timeline" className="incident-timeline" actions={legend}>
      <div className="incident-tracks" role="group" aria-label="Incidents by kind, over time" tabIndex={0}>
        {tracksOf(incidents, time).map(({ kind, lanes, bars }) => (
          <div key={kind} className="incident-track">
            <span className="clipped">{kindName(kind)}</span>
            <div style={{ height: lanes * LANE_PIXELS }}>
              {bars.map(({ incident, left, right, lane }) => {
                const { number, severity, end } = incident;
                const label = `Incident ${number} at ${placeName(incident)}: ${SEVERITIES[severity].label}, ${end ? "ended" : "open"}`;
                return (
                  <button
                    key={number}
                    className={`incident-bar ${severity} ${end ? "ended" : ""}`}
                    style={{ left: `${left * 100}%`, width: `${(right - left) * 100}%`, top: lane * LANE_PIXELS }}
                    tabIndex={-1}
                    title={label}
                    aria-label={label}
                    aria-pressed={String(number) === chosen}
                    onClick={() => onChoose(String(number))}
                  />
                );
              })}
            </div>
          </div>
        ))}
      </div>
      <div className="incident-ticks muted">
        {TICKS.map((tick) => (
          <span key={tick}>{moment(time.from + tick * step, Math.max(seconds(step), 1e-9) / 10)}</span>
        ))}
      </div>
    </Panel>
  );
}

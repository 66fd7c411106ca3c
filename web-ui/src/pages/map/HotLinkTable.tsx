import type { KeyboardEvent } from "react";
import type { Link, Port } from "../../api/types";
import { heatColor } from "../../design/heat";
import { nodeName, percent, portName, portNumber, throughput } from "../../units/format";

interface Props {
  links: Link[];
  selected: Port | undefined;
  onSelect: (port: Port) => void;
}

export function HotLinkTable({ links, selected, onSelect }: Props) {
  return (
    <div className="hot-links">
      <table>
        <thead>
          <tr>
            <th scope="col" className="rank">
              #
            </th>
            <th scope="col">From → to</th>
            <th scope="col" className="number utilization">
              Utilization
            </th>
            <th scope="col" className="number stall">
              Stall
            </th>
          </tr>
        </thead>
        <tbody>
          {links.map((link, index) => (
            <tr
              key={`${link.guid}-${link.port}`}
              data-testid="hot-link"
              aria-current={link.guid === selected?.guid && link.port === selected.port}
              onClick={() => onSelect({ guid: link.guid, port: link.port })}
              onKeyDown={moveFocus}
            >
              <td className="rank">{index + 1}</td>
              <td>
                <button title={`${portName(link)} → ${portName(link.peer)}`}>
                  <End end={link} /> <End end={link.peer} arrow />
                </button>
              </td>
              <td className="number">
                <Share value={link.utilization} />{" "}
                {link.utilization !== null && <div className="muted">{throughput(link.utilization, link.gbps)}</div>}
              </td>
              <td className="number">
                <Share value={link.stall} /> {link.stallEstimated && <div className="muted">estimated</div>}
                {link.marked ? <div className="muted">{percent(link.marked)} marked</div> : null}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function End({ end, arrow }: { end: Link["peer"]; arrow?: boolean }) {
  return (
    <span className="end">
      {arrow && <span className="muted">→ </span>}
      <span className="clipped">{nodeName(end)}</span> <span className="muted">{portNumber(end)}</span>
    </span>
  );
}

function Share({ value }: { value: number | null }) {
  if (value === null) return <div className="muted">{percent(value)}</div>;
  return (
    <div className="share">
      <i>
        <i style={{ width: `${Math.min(value, 1) * 100}%`, background: heatColor(value) }} />
      </i>
      <span>{percent(value)}</span>
    </div>
  );
}

function moveFocus(event: KeyboardEvent<HTMLTableRowElement>) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const row = event.currentTarget;
  (event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling)?.querySelector("button")?.focus();
  event.preventDefault();
}

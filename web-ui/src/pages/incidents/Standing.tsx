import { Badge } from "../../design/parts";
import type { Incident } from "./queries";

/** Whether an incident is open, and what has been done about it. */
export function Standing({ of: { end, acknowledged, silenced } }: { of: Incident }) {
  return (
    <span className="incident-standing">
      {end ? <Badge>Ended</Badge> : <Badge tone="accent">Open</Badge>}
      {acknowledged && <Badge tone="good">Acknowledged</Badge>}
      {silenced && <Badge>Silenced</Badge>}
    </span>
  );
}

import { iso, nanos } from "../../time/instant";
import type { Timeline } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import type { Incident } from "./queries";

type Lifetime = Pick<Incident, "start" | "end" | "lastSeen">;

/** The map draws an incident's tree as diagnosed at the shared time, so a time outside the incident gives way to its own. */
export function timeOf(
  { start, end, lastSeen }: Lifetime,
  { mode, from, to, at, interval }: Timeline,
): Record<string, string> {
  const first = nanos(start) - interval;
  const within = mode === "live" ? !end : first <= (at ?? from) && (!end || (at ?? to) <= nanos(end));
  return within ? {} : { from: iso(first), to: end ?? lastSeen, at: "" };
}

/** The parameters with which the map lights an incident. */
export function useIncidentOnMap() {
  const timeline = useTime();
  return (incident: Incident) => ({ incident: String(incident.number), ...timeOf(incident, timeline) });
}

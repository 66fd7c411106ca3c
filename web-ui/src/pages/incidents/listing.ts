// Which incidents are listed, and where each lies on the timeline.
import { nanos, seconds, type Range } from "../../time/instant";
import { kindName, placeName } from "../../findings/kinds";
import type { Incident } from "./queries";

export const needsAttention = ({ end, acknowledged, silenced }: Incident) => !end && !acknowledged && !silenced;

export const STATES = {
  all: { label: "All", has: () => true },
  new: { label: "Unattended", has: needsAttention },
  open: { label: "Open", has: ({ end }: Incident) => !end },
  ended: { label: "Ended", has: ({ end }: Incident) => Boolean(end) },
};

/** An empty text asks nothing. */
export interface Filter {
  state: keyof typeof STATES;
  severity: string;
  kind: string;
  text: string;
}

export function filtered(incidents: Incident[], { state, severity, kind, text }: Filter): Incident[] {
  const words = text.toLowerCase().split(/\s+/);
  const mentions = (incident: Incident) => {
    const { number, guid, sentence, jobs, places, acknowledgements } = incident;
    const parts = [`#${number}`, kindName(incident.kind), placeName(incident), guid, sentence];
    parts.push(...places.flatMap((place) => [placeName(place), place.peerName ?? ""]));
    const all = [...parts, ...jobs, ...acknowledgements.map(({ comment }) => comment)].join(" ").toLowerCase();
    return words.every((word) => all.includes(word));
  };
  return incidents.filter(
    (incident) =>
      STATES[state].has(incident) &&
      (!severity || incident.severity === severity) &&
      (!kind || incident.kinds.includes(kind)) &&
      mentions(incident),
  );
}

/** Where it opened, or the host that it is about, and how many more links it has shown on. */
export function whereabouts(incident: Incident): string {
  const [first, ...others] = incident.places;
  const host = first?.host && !incident.name.startsWith(first.host) ? `${first.host} on ` : "";
  return host + placeName(incident) + (others.length > 0 ? ` and ${others.length} more` : "");
}

/** In seconds, up to when it was last seen. */
export const lasted = ({ start, lastSeen }: Incident) => seconds(nanos(lastSeen) - nanos(start));

/** `left` and `right` are shares of the range. */
export interface Bar {
  incident: Incident;
  left: number;
  right: number;
  lane: number;
}

export interface Track {
  kind: string;
  lanes: number;
  bars: Bar[];
}

export const MAX_LANES = 6;
const MIN_WIDTH = 0.004;

/** A track for each kind. Incidents that overlap get lanes of their own, while there are any. */
export function tracksOf(incidents: Incident[], { from, to }: Range): Track[] {
  const share = (time: string) => Math.min(Math.max(Number(nanos(time) - from) / Number(to - from), 0), 1);
  const kinds = [...new Set(incidents.map(({ kind }) => kind))].sort((a, b) => kindName(a).localeCompare(kindName(b)));
  return kinds.map((kind) => {
    const reached: number[] = [];
    const bars = incidents
      .filter((incident) => incident.kind === kind)
      .map((incident) => ({ incident, left: Math.min(share(incident.start), 1 - MIN_WIDTH) }))
      .sort((a, b) => a.left - b.left || a.incident.number - b.incident.number)
      .map(({ incident, left }) => {
        const right = Math.max(incident.end ? share(incident.end) : 1, left + MIN_WIDTH);
        let lane = reached.findIndex((end) => end < left);
        if (lane < 0) lane = reached.length < MAX_LANES ? reached.length : reached.indexOf(Math.min(...reached));
        reached[lane] = Math.max(reached[lane] ?? 0, right);
        return { incident, left, right, lane };
      });
    return { kind, lanes: reached.length, bars };
  });
}

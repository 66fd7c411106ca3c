// The predicted loads of links. A load is what a link is offered over its rate, so it can pass 1.
import type { End, Schema } from "../../api/types";

export type Loads = Schema<"AdviceLoadsJson">;

export interface LoadedLink {
  end: End;
  peer: End;
  betweenSwitches: boolean;
  before: number | null;
  after: number | null;
}

/** A flow that fills its link is estimated a little above or below the link's rate. The API counts by this too. */
const FULL = 1.1;

export function linksOf({ topology, before, after }: Loads): LoadedLink[] {
  const nodes = new Map(topology.nodes.map((node) => [node.guid, node]));
  return topology.cables.flatMap(({ a, b }, cable) => {
    const ends = [a, b].map((port) => ({ ...port, name: nodes.get(port.guid)?.displayName ?? port.guid, label: null }));
    const betweenSwitches = ends.every(({ guid }) => nodes.get(guid)?.kind === "switch");
    return ends.map((end, side) => ({
      end,
      peer: ends[1 - side]!,
      betweenSwitches,
      before: before[2 * cable + side] ?? null,
      after: after[2 * cable + side] ?? null,
    }));
  });
}

export const isOverloaded = (load: number | null) => load !== null && load > FULL;

/** What is offered beyond the link's rate, as a share of that rate. */
export const excess = (load: number | null) => (load === null ? null : Math.max(0, load - 1));

export const relief = ({ before, after }: LoadedLink) => (excess(before) ?? 0) - (excess(after) ?? 0);

/** The links that are overloaded before or after, those that gain most first. */
export const overloaded = (links: LoadedLink[]) =>
  links
    .filter(({ before, after }) => isOverloaded(before) || isOverloaded(after))
    .sort((a, b) => relief(b) - relief(a) || (b.after ?? 0) - (a.after ?? 0));

const BINS = [
  { label: "up to 25%", upTo: 0.25 },
  { label: "25 to 50%", upTo: 0.5 },
  { label: "50 to 75%", upTo: 0.75 },
  { label: "75 to 110%", upTo: FULL },
  { label: "110 to 150%", upTo: 1.5 },
  { label: "over 150%", upTo: Infinity },
];

/** How many link directions between switches carry each load. Those of unknown load are in no bin. */
export function histogram(links: LoadedLink[]) {
  const bins = BINS.map((bin) => ({ ...bin, before: 0, after: 0 }));
  for (const link of links.filter(({ betweenSwitches }) => betweenSwitches)) {
    for (const side of ["before", "after"] as const) {
      const load = link[side];
      if (load !== null) bins.find(({ upTo }) => load <= upTo)![side]++;
    }
  }
  return bins;
}

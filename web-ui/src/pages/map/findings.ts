// A diagnosis as three short lists of rows.
import type { Bottleneck, Diagnosis, Fault, Port, Verdict } from "../../api/types";
import { count, gbps, nodeName, percent, portName } from "../../units/format";
import type { Selection } from "./selection";

export interface Finding {
  key: string;
  title: string;
  figures: string;
  where?: string;
  sentence: string;
  selects: Selection;
}

const ROOTS: Record<Bottleneck["kind"], string> = {
  collidingRoutes: "Colliding routes",
  tooLittleCapacity: "Too little capacity",
  slowLink: "Slow link",
  manySenders: "Many senders to one host",
  slowHost: "Slow host",
};

const FAULTS: Record<Fault["kind"], string> = {
  switchDown: "Switch down",
  switchSilent: "Switch silent",
  flapping: "Flapping",
  symbolErrors: "Symbol errors",
  receiveErrors: "Receive errors",
  degraded: "Degraded",
  discards: "Discards",
  vanished: "Cable gone",
  hostDown: "Host down",
  moved: "Cable moved",
  miscabled: "Miscabled",
  missing: "Planned cable missing",
  unplanned: "Unplanned cable",
  planUnmatched: "Plan not checked",
  stuckCounter: "Stuck counter",
  contradictedCounter: "Contradicted counter",
};

const link = ({ guid, port }: Port) => ({ link: { guid, port } });

/** The API lists each port of a root that has several. The first stands for them all. */
export function roots({ bottlenecks }: Diagnosis): Finding[] {
  return bottlenecks
    .filter(({ guid, port, group: [first] }) => first?.guid === guid && first.port === port)
    .map((root) => ({
      key: `${root.guid}-${root.port}`,
      title: ROOTS[root.kind] + (root.group.length > 1 ? ` on ${count(root.group.length)} links` : ""),
      figures: `${percent(root.share)} of the time · ${gbps(root.lostGbps * root.group.length)} lost`,
      where: `${portName(root.link)} → ${portName(root.link.peer)}`,
      sentence: `${root.sentence} Confidence: ${root.confidence}.`,
      selects: { ...link(root), asRoot: true },
    }));
}

export function faults(diagnosis: Diagnosis): Finding[] {
  return diagnosis.faults.map((fault) => {
    const end = fault.port === 0 ? nodeName(fault) : portName(fault);
    const node = fault.kind === "switchSilent" ? { switch: fault.guid } : undefined;
    return {
      key: `${fault.kind}-${fault.guid}-${fault.port}`,
      title: FAULTS[fault.kind],
      figures: fault.severity,
      where: fault.peer ? `${end} ↔ ${portName(fault.peer)}` : end,
      sentence: fault.sentence,
      selects: fault.peer ? link(fault) : node,
    };
  });
}

export function slowedJobs({ jobs }: Diagnosis): Finding[] {
  return jobs
    .filter((job) => job.verdict === "fabric" || job.verdict === "host")
    .map((job) => {
      const place = job.heldAt[0] ?? job.outliers[0]?.adapter;
      return {
        key: job.id,
        title: `${job.id} ${job.name}`,
        figures: job.verdict === "fabric" ? "slowed by the fabric" : "slowed by a host",
        sentence: job.sentence,
        selects: place && link(place),
      };
    });
}

/** What the list of slowed jobs leaves unsaid: no jobs to judge, or some that could not be judged. */
export function jobsNote(jobs: Verdict[]): string {
  if (jobs.length === 0) return "Weir knows of no running job.";
  const having = (verdict: Verdict["verdict"]) => jobs.filter((job) => job.verdict === verdict).length;
  const unknown = having("tooLittleData");
  return `No sign of slowing: ${count(having("noSign"))}.${unknown > 0 ? ` Too little data: ${count(unknown)}.` : ""}`;
}

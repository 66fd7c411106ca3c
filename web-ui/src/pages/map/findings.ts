// A diagnosis as three short lists of rows.
import type { Diagnosis, Port, Verdict } from "../../api/types";
import { lostGbps, rootName, rootsOf } from "../../findings/diagnosis";
import { kindName, ofCablesAndNodes, placeName, SEVERITIES } from "../../findings/kinds";
import { bandwidth, count, percent, portName } from "../../units/format";
import type { Selection } from "./selection";

export interface Finding {
  key: string;
  title: string;
  figures: string;
  where?: string;
  sentence: string;
  selects: Selection;
}

const link = ({ guid, port }: Port) => ({ link: { guid, port } });

export function roots(diagnosis: Diagnosis): Finding[] {
  return rootsOf(diagnosis).map((root) => ({
    key: `${root.guid}-${root.port}`,
    title: rootName(root),
    figures: `${percent(root.share)} of the time · ${bandwidth(lostGbps(root))} lost`,
    where: `${portName(root.link)} → ${portName(root.link.peer)}`,
    sentence: `${root.sentence} Confidence: ${root.confidence}.`,
    selects: { ...link(root), asRoot: true },
  }));
}

export function faults(diagnosis: Diagnosis): Finding[] {
  return ofCablesAndNodes(diagnosis.faults).map((fault) => {
    const end = placeName(fault);
    const node = fault.kind === "switchSilent" ? { switch: fault.guid } : undefined;
    return {
      key: `${fault.kind}-${fault.guid}-${fault.port}`,
      title: kindName(fault.kind),
      figures: SEVERITIES[fault.severity].label,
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

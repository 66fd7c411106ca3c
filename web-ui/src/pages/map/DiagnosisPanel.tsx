import { useState } from "react";
import { useDiagnosis } from "../../api/queries";
import type { Diagnosis, Frame } from "../../api/types";
import { Choice, Notice, Outdated, Panel, Pending, Provenance } from "../../design/parts";
import { count } from "../../units/format";
import { FindingList } from "./FindingList";
import { faults, type Finding, jobsNote, roots, slowedJobs } from "./findings";
import type { Selection } from "./selection";

interface Props {
  frame: Frame | null | undefined;
  onSelect: (selection: Selection) => void;
}

/** The roots of congestion, the faults of cables and the slowed jobs, one list at a time. */
export function DiagnosisPanel({ frame, onSelect }: Props) {
  const query = useDiagnosis();
  const [shown, show] = useState<"roots" | "faults" | "jobs">("roots");
  const lists = query.data && listsOf(query.data, frame);

  function content() {
    if (lists) return <FindingList {...lists[shown]} onSelect={onSelect} />;
    if (query.data === null) return <Notice title="No data for this time" />;
    return <Pending what="the diagnosis" query={query} />;
  }

  return (
    <Panel
      title="Diagnosis"
      className="diagnosis"
      testId="diagnosis"
      marks={<Provenance of="estimated" />}
      actions={lists && <Choice label="Findings" options={lists} value={shown} onChange={show} />}
    >
      <Outdated what="the diagnosis" query={query} />
      {content()}
    </Panel>
  );
}

function listsOf(diagnosis: Diagnosis, frame: Props["frame"]) {
  const list = (name: string, findings: Finding[], note: string) => ({
    label: `${name} ${count(findings.length)}`,
    findings,
    note,
  });
  const calm = frame?.stall.every((stall) => stall === null)
    ? "No link has a wait figure, so nothing can be told of congestion."
    : "No link holds traffic back.";
  return {
    roots: list("Roots", roots(diagnosis), diagnosis.bottlenecks.length === 0 ? calm : ""),
    faults: list("Cables", faults(diagnosis), faults(diagnosis).length === 0 ? "No cable shows a fault." : ""),
    jobs: list("Slowed jobs", slowedJobs(diagnosis), jobsNote(diagnosis.jobs)),
  };
}

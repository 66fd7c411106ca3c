import { Download, Play, Undo2 } from "lucide-react";
import { useState } from "react";
import { urlOf } from "../../api/client";
import { Dialog } from "../../design/Dialog";
import { Refusal } from "../../design/parts";
import { useFabric } from "../../shell/fabric";
import { isRecording } from "../../time/timeline";
import { counted } from "../../units/format";
import { Guards } from "./Guards";
import { useApply, useGuards, useTakeBack, type Advice, type Status } from "./queries";
import { isApproved } from "./story";

interface Props {
  status: Status;
  advice: Advice;
}

/** The buttons that act on advised tables, and the guards that carry that out. */
export function Actions({ status, advice }: Props) {
  const fabric = useFabric();
  const params = { path: { id: fabric.id, number: status.number } };
  const guards = useGuards().data;
  const apply = useApply();
  const takeBack = useTakeBack();
  const [confirming, setConfirming] = useState(false);
  const approved = isApproved(status);
  const simulated = fabric.provenance === "simulated";
  const stages = advice.transition?.stages;
  const live = !isRecording(fabric);
  const possible = live && !status.stale && guards?.some(({ silent }) => !silent);

  function approve() {
    setConfirming(false);
    takeBack.reset();
    apply.mutate(status.number);
  }

  return (
    <>
      <div className="row">
        {approved && (
          <button disabled={takeBack.isPending} onClick={() => takeBack.mutate(status.number)}>
            <Undo2 /> Take it back
          </button>
        )}
        {!approved && live && (
          <button
            className="primary"
            disabled={!possible || apply.isPending}
            onClick={simulated ? approve : () => setConfirming(true)}
          >
            <Play /> {simulated ? "Apply to the simulated fabric" : "Apply…"}
          </button>
        )}
        <a
          className={live || status.stale ? "button" : "button primary"}
          href={urlOf("/api/v1/fabrics/{id}/advice/{number}/tables", params)}
          download
        >
          <Download /> Download the tables
        </a>
        {advice.transition && (
          <a className="button" href={urlOf("/api/v1/fabrics/{id}/advice/{number}/previous-tables", params)} download>
            <Download /> Download the way back
          </a>
        )}
        <button onClick={() => document.querySelector(".advice-steps")?.scrollIntoView()}>Show the commands</button>
      </div>
      <Refusal of={takeBack.error || approved ? takeBack : apply} />
      {live && guards && <Guards guards={guards} approved={approved} />}
      {confirming && (
        <Dialog title={`Apply advice ${status.number} to ${fabric.id}?`} onClose={() => setConfirming(false)}>
          <div className="form">
            <p>
              This changes {counted(advice.changedEntries, "table entry", "table entries")} in the switches, while jobs
              run. The guard first checks the tables against the live cables, and loads them in{" "}
              {stages ? counted(stages, "safe stage") : "safe stages"}.
            </p>
            <p>You can take it back at any time. Weir does so itself if it measures that the new routes slow a job.</p>
            <button className="primary" onClick={approve}>
              Apply to {fabric.id}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

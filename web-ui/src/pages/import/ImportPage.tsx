import "./import.css";
import { useState, type DragEvent } from "react";
import { useNavigate } from "react-router";
import { useFabrics } from "../../api/queries";
import { PageTitle } from "../../design/parts";
import { Chooser, Sending } from "./Chooser";
import { Connect, WhatToCollect } from "./Guides";
import { Monitored } from "./Monitored";
import { useReplays } from "./queries";
import { Recordings } from "./Recordings";
import { dropped } from "./selection";
import type { Member } from "./tar";
import { add, useUpload } from "./upload";
import { UploadReport } from "./UploadReport";

/** Makes a fabric of files. It is also the front page for as long as there is no fabric. */
export function ImportPage() {
  const upload = useUpload();
  const fabrics = useFabrics().data ?? [];
  const replays = useReplays();
  const navigate = useNavigate();
  const [dragging, setDragging] = useState(false);
  const taken = [...fabrics.map(({ id }) => id), ...(replays.data ?? []).map(({ fabric }) => fabric)];

  function take(members: Member[] | Promise<Member[]>) {
    void add(members);
    // The front page leaves for the first fabric that appears, and would take the report with it.
    void navigate("/import", { replace: true });
  }
  function drag(event: DragEvent) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover");
    if (event.type === "drop") take(dropped(event.dataTransfer));
  }

  return (
    <div className="import" data-dragging={dragging} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <PageTitle title={fabrics.length > 0 ? "Add data" : "Welcome to Weir. No fabric is connected yet."} />
      {upload.step === "choosing" && <Chooser {...upload} taken={taken} onFiles={take} />}
      {upload.step === "sending" && <Sending {...upload} />}
      {upload.step === "read" && <UploadReport {...upload} />}
      <Recordings />
      <Monitored />
      <div className="columns">
        <WhatToCollect />
        <Connect />
      </div>
    </div>
  );
}

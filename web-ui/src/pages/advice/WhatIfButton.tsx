import "./advice.css";
import { Unplug } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../design/Dialog";
import { Loaded } from "../../design/parts";
import { counted } from "../../units/format";
import { Forecast } from "./Forecast";
import { useWhatIf } from "./queries";

interface Props {
  guid: string;
  /** Names a cable by one of its ends. Without it, the whole switch is meant. */
  port?: number;
}

/** Tells what the loss of a cable or a switch would do to the fabric as it is now. */
export function WhatIfButton({ guid, port }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Unplug /> What if it fails?
      </button>
      {open && (
        <Dialog title={`If this ${port ? "cable" : "switch"} failed now`} onClose={() => setOpen(false)}>
          <Loss guid={guid} port={port} />
        </Dialog>
      )}
    </>
  );
}

function Loss({ guid, port }: Props) {
  return (
    <Loaded what="the prediction" query={useWhatIf(guid, port)}>
      {({ sentence, splits, hostsCutOff, prediction }) => (
        <div className="form" data-testid="what-if">
          <p className={splits ? "banner bad" : undefined}>{sentence}</p>
          {hostsCutOff.length > 0 && (
            <details>
              <summary>{counted(hostsCutOff.length, "host")} would lose an adapter</summary>
              <p>{hostsCutOff.join(", ")}</p>
            </details>
          )}
          <Forecast prediction={prediction} />
          {prediction && (
            <p className="muted">
              Each job starts from the stretch that it has now. A range depends on where the lost routes move, and on
              whether jobs send at the same time.
            </p>
          )}
        </div>
      )}
    </Loaded>
  );
}

// One cable's record: where it stands, what an operator can do about it, and its history.
import "./cables.css";
import { useState } from "react";
import { useHasRole } from "../../api/session";
import type { Port } from "../../api/types";
import { Loaded, Notice, Refusal } from "../../design/parts";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import { isRecording } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import { CableStanding, NextStep } from "./CableStanding";
import { useCableHistory, useMark, type Cable, type CableEvent, type Mark } from "./queries";

const STEPS: Record<CableEvent["step"], string> = {
  suspect: "Suspect",
  cleared: "Cleared",
  outOfService: "Out of service",
  drained: "Drained",
  undrained: "No longer drained",
  ticketed: "Ticketed",
  replaced: "Replaced",
  repaired: "Repaired",
  checkFailed: "Check failed",
  verified: "Verified",
  back: "Back in service",
  comment: "Comment",
};

export function CableLife({ port }: { port: Port }) {
  const fabric = useFabric();
  // A mark is made now, so a view of the past would not show it.
  const isPresent = useTime().mode === "live" || isRecording(fabric);
  const mayMark = useHasRole("operator") && isPresent;
  return (
    <Loaded what="the record" query={useCableHistory(port)} absent={<Notice title="Weir knows of no cable here" />}>
      {({ cable, history }) => (
        <div className="panel-body form cable-life" data-testid="cable-record">
          <div className="row">
            <CableStanding cable={cable} />
            {cable.ticket && <span>Ticket {cable.ticket}</span>}
          </div>
          {cable.action && (
            <p>
              <NextStep cable={cable} />
            </p>
          )}
          {mayMark && <Marks port={port} cable={cable} />}
          {history.length === 0 ? (
            <p className="muted">Nothing has happened to this cable.</p>
          ) : (
            <ol className="cable-history" aria-label="History, newest first" tabIndex={0}>
              {history.map((event, place) => <Happening key={place} event={event} />).toReversed()}
            </ol>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Happening({ event: { step, ticket, at, by, comment } }: { event: CableEvent }) {
  return (
    <li>
      <strong>
        {STEPS[step]} {ticket}
      </strong>{" "}
      <span className="muted">
        {moment(nanos(at))}, {by ?? "Weir"}
      </span>
      {comment && <p>{comment}</p>}
    </li>
  );
}

function Marks({ port, cable }: { port: Port; cable: Cable }) {
  const mark = useMark(port);
  const [ticket, setTicket] = useState("");
  const [comment, setComment] = useState("");
  const clear = () => {
    setTicket("");
    setComment("");
  };
  const button = (step: Mark["step"], label: string, possible: boolean) => (
    <button
      disabled={!possible || mark.isPending}
      onClick={() => mark.mutate({ step, ticket, comment }, { onSuccess: clear })}
    >
      {label}
    </button>
  );
  const note = ticket.trim() ? "ticketed" : "comment";
  return (
    <>
      <div className="row cable-fields">
        <input
          aria-label="Ticket"
          placeholder="Ticket"
          value={ticket}
          onChange={({ target }) => setTicket(target.value)}
        />
        <input
          aria-label="Comment"
          placeholder="Comment"
          value={comment}
          onChange={({ target }) => setComment(target.value)}
        />
        {button(note, "Add", (ticket + comment).trim() !== "")}
      </div>
      <div className="row">
        {button("outOfService", "Mark out of service", cable.state !== "outOfService")}
        {button("repaired", "Mark repaired", true)}
        {button("back", "Mark back", !["inService", "suspect", "back"].includes(cable.state))}
      </div>
      <Refusal of={mark} />
    </>
  );
}

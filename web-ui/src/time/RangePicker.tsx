import { useState, type SubmitEvent } from "react";
import { Dialog } from "../design/Dialog";
import { useFabric } from "../shell/fabric";
import { dateOf, isElapsed, type Nanos } from "./instant";
import { isRecording, SPANS, type Span } from "./timeline";
import { useTime } from "./useTime";

/** As a `datetime-local` field takes it. */
function local(time: Nanos): string {
  const date = dateOf(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

export function RangePicker() {
  const recording = isRecording(useFabric());
  const time = useTime();
  const [typing, setTyping] = useState(false);
  const [backwards, setBackwards] = useState(false);

  function choose(value: string) {
    if (value === "other") setTyping(true);
    else time.follow(value === "whole" ? undefined : (value as Span));
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const read = (name: string) => BigInt(Date.parse(form.get(name) as string)) * 1_000_000n;
    const range = { from: read("from"), to: read("to") };
    setBackwards(range.from >= range.to);
    if (range.from >= range.to) return;
    time.show(range);
    setTyping(false);
  }

  return (
    <>
      <select
        aria-label="Time range"
        value={time.mode === "live" ? time.span : time.mode}
        onChange={(event) => choose(event.target.value)}
      >
        {time.mode === "fixed" && <option value="fixed">Chosen range</option>}
        {recording ? (
          <option value="whole">Whole recording</option>
        ) : (
          Object.entries(SPANS).map(([span, { label }]) => (
            <option key={span} value={span}>
              {label}
            </option>
          ))
        )}
        {!isElapsed(time.to) && <option value="other">From and to…</option>}
      </select>
      {typing && (
        <Dialog title="Show a past range" onClose={() => setTyping(false)}>
          <form className="form" onSubmit={submit}>
            <label>
              From
              <input name="from" type="datetime-local" step={1} required defaultValue={local(time.from)} />
            </label>
            <label>
              To
              <input name="to" type="datetime-local" step={1} required defaultValue={local(time.to)} />
            </label>
            {backwards && (
              <p className="banner bad" role="alert">
                The range must end after it begins.
              </p>
            )}
            <button className="primary">Show</button>
          </form>
        </Dialog>
      )}
    </>
  );
}

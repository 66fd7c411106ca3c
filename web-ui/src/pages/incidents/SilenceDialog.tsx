import { useId, useState } from "react";
import { useTopology } from "../../api/queries";
import { Dialog } from "../../design/Dialog";
import { Refusal } from "../../design/parts";
import { nodeName } from "../../units/format";
import { KINDS } from "../../findings/kinds";
import { useAddSilence, type Incident } from "./queries";
import { scopeFor } from "./scope";

const HOURS = { "1 hour": 1, "4 hours": 4, "12 hours": 12, "1 day": 24, "3 days": 72, "1 week": 168, "30 days": 720 };
const SUGGESTIONS = 20;

/** A new silence, which at first covers the place of the incident if one is given. */
export function SilenceDialog({ incident, onClose }: { incident?: Incident; onClose: () => void }) {
  const add = useAddSilence();
  const nodes = useTopology().data?.nodes ?? [];
  const suggestions = useId();
  const [form, setForm] = useState({
    comment: "",
    ...(incident ? scopeFor(incident) : { name: "", port: "", kind: "" }),
    start: "",
    hours: "4",
  });
  const field = (name: keyof typeof form) => ({
    value: form[name],
    onChange: ({ target }: { target: { value: string } }) => setForm({ ...form, [name]: target.value }),
  });
  const typed = form.name.trim();
  const names = new Set(nodes.flatMap((node) => [nodeName(node).split(" ")[0] ?? "", nodeName(node)]));

  function submit() {
    const start = form.start ? new Date(form.start) : null;
    const end = new Date((start ?? new Date()).getTime() + Number(form.hours) * 3_600_000);
    // The incident's node may share its name with another.
    const name = incident && typed === incident.name ? incident.guid : typed || null;
    const scope = { name, port: name && form.port ? Number(form.port) : null, kind: form.kind || null };
    const silence = { ...scope, start: start?.toISOString() ?? null, end: end.toISOString(), comment: form.comment };
    add.mutate(silence, { onSuccess: onClose });
  }

  return (
    <Dialog title="Silence alerts" onClose={onClose}>
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <p className="muted">Incidents that a silence covers are still recorded, but nobody is alerted.</p>
        <label>
          Reason
          <input required placeholder="Replacing the optics" {...field("comment")} />
        </label>
        <div className="silence-fields">
          <label>
            Host, switch or adapter
            <input list={suggestions} placeholder="Any; or a name or GUID" {...field("name")} />
            <datalist id={suggestions}>
              {[...names]
                .filter((name) => name.toLowerCase().includes(typed.toLowerCase()))
                .slice(0, SUGGESTIONS)
                .map((name) => (
                  <option key={name} value={name} />
                ))}
            </datalist>
          </label>
          <label>
            Port
            <input type="number" min={1} max={255} placeholder="Any" disabled={!typed} {...field("port")} />
          </label>
          <label>
            Starts (now, if empty)
            <input type="datetime-local" max="2200-01-01T00:00" {...field("start")} />
          </label>
          <label>
            Lasts
            <select {...field("hours")}>
              {Object.entries(HOURS).map(([label, hours]) => (
                <option key={hours} value={hours}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        </div>
        <label>
          Kind
          <select {...field("kind")}>
            <option value="">Every kind</option>
            {Object.entries(KINDS).map(([kind, label]) => (
              <option key={kind} value={kind}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <Refusal of={add} />
        <button className="primary" disabled={add.isPending}>
          {typed || form.kind ? "Create silence" : "Silence the whole fabric"}
        </button>
      </form>
    </Dialog>
  );
}

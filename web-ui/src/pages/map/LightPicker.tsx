import { useId, useMemo, useState, type FormEvent } from "react";
import { useSearchParams } from "react-router";
import type { Verdict } from "../../api/types";
import { CloseButton, Provenance } from "../../design/parts";
import { placeName } from "../../findings/kinds";
import { isHost, type Graph } from "../../map/graph";
import { withParameters } from "../../shell/address";
import { nodeName } from "../../units/format";
import { useIncidentOnMap } from "../incidents/onMap";
import { useIncidents } from "../incidents/queries";
import type { Light } from "./light";
import { LIGHT_PARAMETERS } from "./selection";

const SUGGESTIONS = 20;

/** Chooses what is lit, and says what that is. */
export function LightPicker({ graph, jobs, light }: { graph: Graph; jobs: Verdict[]; light: Light | undefined }) {
  const [search, setSearch] = useSearchParams();
  const { data: incidents = [] } = useIncidents();
  const onMap = useIncidentOnMap();

  function choose(chosen: Record<string, string>) {
    const kept = [...search].filter(([name]) => !LIGHT_PARAMETERS.includes(name));
    setSearch(withParameters(kept, chosen));
  }

  function pick(name: string, value: string) {
    const incident = name === "incident" && incidents.find(({ number }) => String(number) === value);
    choose(incident ? onMap(incident) : { [name]: value });
  }

  function showPath(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    choose({ source: (form.get("source") as string).trim(), destination: (form.get("destination") as string).trim() });
  }

  const picker = (name: string, label: string, options: [value: string, text: string][]) => {
    const value = search.get(name) ?? "";
    const listed = value === "" || options.some(([each]) => each === value) ? options : [[value, value], ...options];
    return (
      <select
        aria-label={`${label} to light`}
        value={value}
        disabled={listed.length === 0}
        onChange={(event) => pick(name, event.target.value)}
      >
        <option value="">{label}…</option>
        {listed.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    );
  };
  const [source, destination] = [search.get("source") ?? "", search.get("destination") ?? ""];

  return (
    <>
      <div className="light-picker">
        <span className="muted">Light up</span>
        {picker(
          "incident",
          "Incident",
          incidents.map((each) => [
            String(each.number),
            `#${each.number} ${placeName(each)} (${each.end ? "ended" : each.severity})`,
          ]),
        )}
        {picker(
          "job",
          "Job",
          jobs.map(({ id, name }) => [id, `${id} ${name}`]),
        )}
        <form key={`${source} ${destination}`} onSubmit={showPath}>
          <HostField graph={graph} name="source" label="From host" initial={source} />
          <HostField graph={graph} name="destination" label="To host" initial={destination} />
          <button>Show path</button>
        </form>
      </div>
      {light && (
        <div className="light-note" role="status" data-testid="light">
          <p title={light.sentence}>{light.sentence}</p>
          {light.estimated && <Provenance of="estimated" />}
          <CloseButton onClick={() => choose({})} />
        </div>
      )}
    </>
  );
}

/** Suggests a few adapters at a time, since a list of thousands would slow the page. */
function HostField({ graph, name, label, initial }: { graph: Graph; name: string; label: string; initial: string }) {
  const list = useId();
  const [text, setText] = useState(initial);
  const suggestions = useMemo(() => {
    if (text === "") return [];
    const names = [...graph.vertices.values()].filter(isHost).map(({ node }) => nodeName(node));
    return [...new Set(names.filter((each) => each.toLowerCase().includes(text.toLowerCase())))].slice(0, SUGGESTIONS);
  }, [graph, text]);
  return (
    <>
      <input
        {...{ name, list }}
        aria-label={label}
        placeholder={label}
        value={text}
        required
        autoComplete="off"
        onChange={(event) => setText(event.target.value)}
      />
      <datalist id={list}>
        {suggestions.map((each) => (
          <option key={each} value={each} />
        ))}
      </datalist>
    </>
  );
}

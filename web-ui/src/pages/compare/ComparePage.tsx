import "./compare.css";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeftRight } from "lucide-react";
import { Link, useSearchParams } from "react-router";
import { api, body } from "../../api/client";
import { useFabrics } from "../../api/queries";
import type { Fabric } from "../../api/types";
import { Loaded, Notice, Provenance } from "../../design/parts";
import { isRecording } from "../../time/timeline";
import { Comparison } from "./Comparison";

type Side = "a" | "b";

const PARAMETERS = ["a", "aFrom", "aTo", "b", "bFrom", "bTo"];

/** An ISO time as a `datetime-local` input holds it. */
function localTime(iso: string | null): string {
  const date = new Date(iso ?? "");
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function RunPicker({ side, fabrics }: { side: Side; fabrics: Fabric[] }) {
  const [search, setSearch] = useSearchParams();
  const fabric = fabrics.find(({ id }) => id === search.get(side));
  function set(changes: Record<string, string>) {
    setSearch(Object.entries({ ...Object.fromEntries(search), ...changes }).filter(([, value]) => value));
  }
  return (
    <div className="row" role="group" aria-label={`Side ${side.toUpperCase()}`}>
      <label className="row">
        <strong>Run {side.toUpperCase()}</strong>
        <select
          value={fabric?.id ?? ""}
          onChange={(event) => set({ [side]: event.target.value, [`${side}From`]: "", [`${side}To`]: "" })}
        >
          <option value="" disabled>
            Choose…
          </option>
          {fabrics.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {fabric && <Provenance of={fabric.provenance} />}
      {fabric &&
        !isRecording(fabric) &&
        ["From", "To"].map((end) => (
          <label key={fabric.id + end + search.get(side + end)} className="row">
            <span className="muted">{end}</span>
            <input
              type="datetime-local"
              defaultValue={localTime(search.get(side + end))}
              onBlur={({ target: { value, defaultValue } }) => {
                if (value !== defaultValue) set({ [side + end]: value && new Date(value).toISOString() });
              }}
            />
          </label>
        ))}
    </div>
  );
}

export function ComparePage() {
  const [search, setSearch] = useSearchParams();
  const fabrics = useFabrics().data ?? [];
  const asked = [...search].filter(([name]) => PARAMETERS.includes(name));
  const [a, b] = [search.get("a") ?? "", search.get("b") ?? ""];
  const comparison = useQuery({
    queryKey: ["comparison", asked],
    queryFn: ({ signal }) =>
      body(api.GET("/api/v1/comparison", { params: { query: { ...Object.fromEntries(asked), a, b } }, signal })),
    enabled: Boolean(a && b),
    retry: false,
    refetchOnWindowFocus: false,
  });
  const swap = () =>
    setSearch(asked.map(([name, value]): [string, string] => [(name[0] === "a" ? "b" : "a") + name.slice(1), value]));
  return (
    <>
      <section className="panel run-pickers" aria-label="Runs to compare">
        <RunPicker side="a" fabrics={fabrics} />
        <button className="icon" aria-label="Swap the runs" title="Swap the runs" onClick={swap}>
          <ArrowLeftRight />
        </button>
        <RunPicker side="b" fabrics={fabrics} />
      </section>
      {a && b ? (
        <Loaded what="the comparison" query={comparison}>
          {(data) => <Comparison comparison={data} ids={{ a, b }} />}
        </Loaded>
      ) : (
        <Notice title="Choose two runs">
          A run is a <Link to="/simulate">replayed simulation</Link>, an <Link to="/import">upload</Link> with counters,
          or a period of a monitored fabric, by default its last hour.
        </Notice>
      )}
    </>
  );
}

import "./search.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search as Lens } from "lucide-react";
import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { useNavigate } from "react-router";
import { api, body } from "../api/client";
import type { FabricNode, Schema } from "../api/types";
import { periodOf } from "../time/timeline";
import { useTime } from "../time/useTime";
import { count } from "../units/format";
import { useAddresses } from "./address";
import { useFabric } from "./fabric";

type Hit = Schema<"SearchHitJson">;

const KINDS: Record<FabricNode["kind"], string> = {
  switch: "Switch",
  adapter: "Adapter",
  aggregationNode: "SHARP",
  router: "Router",
};

function useSearch(q: string) {
  const { id } = useFabric();
  const time = useTime();
  const period = periodOf(time, "range");
  return useQuery({
    // A live range moves with every sweep, and the list must not move under the user's finger.
    queryKey: ["search", id, q, time.mode === "fixed" ? period : time.span],
    queryFn: ({ signal }) =>
      body(api.GET("/api/v1/fabrics/{id}/search", { params: { path: { id }, query: { ...period, q } }, signal })),
    enabled: q !== "",
    placeholderData: q === "" ? undefined : keepPreviousData,
  });
}

/** `/` or Ctrl-K moves the focus to the element. */
function useShortcut() {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function onKey(event: globalThis.KeyboardEvent) {
      const typing = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (event.ctrlKey || event.metaKey ? event.key !== "k" : event.key !== "/" || typing) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return input;
}

/** Finds a switch, host or job of the fabric on screen, and opens its page. */
export function Search() {
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const input = useShortcut();
  const list = useId();
  const navigate = useNavigate();
  const addresses = useAddresses();
  const query = text.trim();
  const found = useSearch(query);
  const hits = found.data?.hits ?? [];
  const shown = open && query !== "";

  function go(hit: Hit | undefined) {
    if (!hit) return;
    const { node, job } = hit;
    const toNode = node?.kind === "switch" ? addresses.switch : addresses.host;
    void navigate(node ? toNode(node.guid) : addresses.job(job ?? ""));
    setText("");
    input.current?.blur();
  }

  /** Enter may come before the answer to what was typed, while the hits on screen are those of an earlier text. */
  async function enter() {
    const current = found.data && !found.isPlaceholderData ? found : await found.refetch({ cancelRefetch: false });
    if (!current.isPlaceholderData) go(current.data?.hits[active]);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      setActive((active + hits.length + (event.key === "ArrowDown" ? 1 : -1)) % Math.max(hits.length, 1));
    } else if (event.key === "Enter" && query) {
      void enter();
    } else if (event.key === "Escape") {
      event.stopPropagation();
      if (text) setText("");
      else input.current?.blur();
    }
  }

  function status() {
    if (found.error) return `Could not search. ${found.error.message}`;
    if (!found.data) return "Searching…";
    if (hits.length === 0) return `No name, GUID, LID or job matches “${query}”.`;
    return found.data.count > hits.length && `The best ${hits.length} of ${count(found.data.count)} matches`;
  }

  return (
    <div className="search" role="search">
      <Lens />
      <input
        ref={input}
        role="combobox"
        aria-label="Search by name, GUID, LID or job"
        aria-autocomplete="list"
        aria-expanded={shown && hits.length > 0}
        aria-controls={list}
        aria-activedescendant={shown && hits[active] ? `${list}-${active}` : undefined}
        aria-keyshortcuts="/ Control+K"
        placeholder="Name, GUID, LID or job"
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setActive(0);
        }}
        onFocus={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden>/</kbd>
      <div className="search-hits" hidden={!shown}>
        <ul id={list} role="listbox" aria-label="Matches" hidden={hits.length === 0}>
          {hits.map((hit, index) => (
            <li
              key={hit.node?.guid ?? `job ${hit.job}`}
              id={`${list}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseMove={() => setActive(index)}
              onMouseDown={(event) => {
                event.preventDefault();
                go(hit);
              }}
            >
              <span className="muted">{hit.node ? KINDS[hit.node.kind] : "Job"}</span>
              <span className="clipped">{hit.name || hit.job}</span>
              <code className="muted">{hit.address ?? hit.node?.guid ?? hit.job}</code>
            </li>
          ))}
        </ul>
        <p className="muted" role="status">
          {shown && status()}
        </p>
      </div>
    </div>
  );
}

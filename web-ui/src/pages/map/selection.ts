import { useMemo } from "react";
import { useSearchParams } from "react-router";
import type { Port } from "../../api/types";
import { portKey, readPortKey } from "../../shell/address";

/** The parts of the address that say what is lit. Choosing one clears the others. */
export const LIGHT_PARAMETERS = ["incident", "root", "job", "source", "destination"];

/** A link direction, named by the port that it leaves, or a switch. A link chosen as a root also has its tree lit. */
export type Selection = { link: Port; asRoot?: boolean } | { switch: string } | undefined;

/** Reads `link=GUID-PORT` or `switch=GUID`. */
export function readSelection(search: URLSearchParams): Selection {
  const link = readPortKey(search.get("link"));
  if (link) return { link };
  const chosen = search.get("switch")?.toLowerCase();
  return chosen ? { switch: chosen } : undefined;
}

export function withSelection(search: URLSearchParams, selection: Selection): URLSearchParams {
  const next = new URLSearchParams(search);
  next.delete("link");
  next.delete("switch");
  if (selection && "link" in selection) {
    next.set("link", portKey(selection.link));
    if (selection.asRoot) {
      LIGHT_PARAMETERS.forEach((name) => next.delete(name));
      next.set("root", portKey(selection.link));
    }
  } else if (selection) next.set("switch", selection.switch);
  return next;
}

/** The selection lives in the address, so it can be shared and the back button undoes it. */
export function useSelection() {
  const [search, setSearch] = useSearchParams();
  const selection = useMemo(() => readSelection(search), [search]);
  const select = (chosen: Selection) => {
    const next = withSelection(search, chosen);
    if (next.toString() !== search.toString()) setSearch(next);
  };
  return [selection, select] as const;
}

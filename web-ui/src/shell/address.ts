import { useSearchParams } from "react-router";
import type { Port } from "../api/types";
import { TIME_PARAMETERS } from "../time/timeline";
import { useFabric } from "./fabric";

export const fabricPath = (id: string) => `/fabrics/${encodeURIComponent(id)}`;

/** A link direction as it stands in an address. */
export const portKey = ({ guid, port }: Port) => `${guid}-${port}`;

export function readPortKey(text: string | null | undefined): Port | undefined {
  const [, guid, port] = /^(0x[0-9a-f]{16})-(\d{1,3})$/.exec(text?.toLowerCase() ?? "") ?? [];
  return guid ? { guid, port: Number(port) } : undefined;
}

/** The parameters with some changed. An empty value takes its parameter out. */
export function withParameters(search: Iterable<[string, string]>, changes: Record<string, string>) {
  const all = Object.entries({ ...Object.fromEntries(search), ...changes });
  return new URLSearchParams(all.filter(([, value]) => value !== ""));
}

/** The addresses of the views of the fabric on screen. Each keeps the shared time, unless `extra` sets another. */
export function useAddresses() {
  const { id } = useFabric();
  const [search] = useSearchParams();
  const view = (path: string, extra: Record<string, string> = {}) => {
    const time = [...search].filter(([name]) => TIME_PARAMETERS.includes(name));
    const query = withParameters(time, extra).toString();
    return `${fabricPath(id)}/${path}${query && `?${query}`}`;
  };
  return {
    view,
    link: (port: Port) => view(`links/${portKey(port)}`),
    switch: (guid: string) => view(`switches/${guid}`),
    /** The host that has this name, or holds the adapter with this GUID. */
    host: (host: string) => view(`hosts/${encodeURIComponent(host)}`),
    job: (job: string) => view(`jobs/${encodeURIComponent(job)}`),
  };
}

/** A text kept in the address. The empty one is left out of it. */
export function useParameter(name: string) {
  const [search, setSearch] = useSearchParams();
  const set = (value: string) => setSearch(withParameters(search, { [name]: value }), { replace: true });
  return [search.get(name) ?? "", set] as const;
}

/** One of a set of options, kept in the address. The fallback is left out of it. */
export function useOption<T extends string>(name: string, options: Record<T, unknown>, fallback: NoInfer<T>) {
  const [text, set] = useParameter(name);
  const choose = (value: T) => set(value === fallback ? "" : value);
  return [Object.hasOwn(options, text) ? (text as T) : fallback, choose] as const;
}

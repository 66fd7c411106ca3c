import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useFabric } from "../shell/fabric";
import { seconds } from "../time/instant";
import { periodOf, type Extent, type Period } from "../time/timeline";
import { useTime } from "../time/useTime";
import { api, bodyOrNull } from "./client";
import type { Body, paths } from "./types";

/** Queries whose keys start with this are fetched again after each sweep of the fabric. */
export const sweepKey = (id: string) => ["sweep", id];

export const PAST_KEY = "past";

/** Scrubbing asks about many moments, each of which may be megabytes. */
const KEEP_MS = 5000;

/** A live chart is drawn anew when about a pixel's worth of time has passed. */
const REFRESHES_IN_RANGE = 400;
const FASTEST_REFRESH_MS = 3000;

interface Question<T> {
  /** What is asked, without the fabric and the time. */
  key: unknown[];
  extent: Extent;
  ask: (id: string, period: Period, signal: AbortSignal) => Promise<T>;
  enabled?: boolean;
  /** Live, ask no more often than this instead of after every sweep. For answers that are dear. */
  everyMs?: number;
}

/** A question about the fabric on screen at the shared time. The last answer stays up while the next is fetched. */
export function useFabricQuery<T>({ key, extent, ask, enabled, everyMs }: Question<T>) {
  const { id } = useFabric();
  const time = useTime();
  const period = periodOf(time, extent);
  const live = time.mode === "live";
  const byRange = Math.max(FASTEST_REFRESH_MS, (seconds(time.to - time.from) * 1000) / REFRESHES_IN_RANGE);
  const pollMs = everyMs ?? (extent === "range" ? byRange : undefined);
  const when = !live ? [PAST_KEY, id, period] : pollMs ? ["polled", id, time.span] : sweepKey(id);
  return useQuery({
    queryKey: [...when, ...key],
    queryFn: ({ signal }) => ask(id, period, signal),
    enabled,
    refetchInterval: (live && pollMs) || false,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: KEEP_MS,
  });
}

/** The parameters of a route that answers for a fabric and a time, without those two. */
type Others<Route extends keyof paths> = paths[Route] extends {
  get: { parameters: { path: infer Path extends { id: string }; query?: infer Query } };
}
  ? Omit<Path, "id"> & Omit<NonNullable<Query>, keyof Period>
  : never;

/** What one such route answers, or null if it has nothing for that time. */
export function useAnswer<Route extends keyof paths>(
  route: Route,
  extent: Extent,
  others: Others<Route>,
  pace: Pick<Question<unknown>, "enabled" | "everyMs"> = {},
) {
  const query = Object.fromEntries(Object.entries(others).filter(([name]) => !route.includes(`{${name}}`)));
  return useFabricQuery({
    key: [route, extent, others],
    extent,
    ...pace,
    ask: (id, period, signal) => {
      const options = { params: { path: { id, ...others }, query: { ...period, ...query } }, signal };
      return bodyOrNull(api.GET(route as "/api/v1/fabrics/{id}/frame", options)) as Promise<Body<Route> | null>;
    },
  });
}

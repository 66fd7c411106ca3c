// The questions that several views ask. One that only a single view asks lives beside that view.
import { useQuery } from "@tanstack/react-query";
import { useFabric } from "../shell/fabric";
import { periodOf } from "../time/timeline";
import { useTime } from "../time/useTime";
import { api, body, bodyOrNull } from "./client";
import { useAnswer } from "./fabricQuery";
import type { Port } from "./types";

/** For what changes without a sweep to announce it, such as a source that has stopped answering. */
export const POLL_MS = 5000;
const HOT_LINKS = 20;

export const FABRICS_KEY = ["fabrics"];

export function useFabrics() {
  return useQuery({
    queryKey: FABRICS_KEY,
    queryFn: () => body(api.GET("/api/v1/fabrics")),
    refetchInterval: POLL_MS,
  });
}

/** Every link's load, or null if there are no two sweeps to compare. */
export const useFrame = () => useAnswer("/api/v1/fabrics/{id}/frame", "moment", {});

/**
 * The cables that a frame's entries stand for, or the latest if there is no frame. They are large and seldom change, so
 * they are fetched again only when the version wanted is another.
 */
export function useTopology(version?: string) {
  const { id } = useFabric();
  const time = useTime();
  const query = version ? periodOf(time, "moment") : {};
  return useQuery({
    queryKey: ["topology", id],
    queryFn: () => bodyOrNull(api.GET("/api/v1/fabrics/{id}/topology", { params: { path: { id }, query } })),
    staleTime: Infinity,
    structuralSharing: false,
    refetchInterval: ({ state }) =>
      state.data && state.data.version === (version ?? state.data.version) ? false : 1000,
  });
}

export const useHotLinks = () => useAnswer("/api/v1/fabrics/{id}/hot-links", "moment", { limit: HOT_LINKS });

export const useHistory = ({ guid, port }: Port) =>
  useAnswer("/api/v1/fabrics/{id}/links/{guid}/{port}/history", "range", { guid, port });

export const useImpacts = (enabled = true) => useAnswer("/api/v1/fabrics/{id}/impacts", "moment", {}, { enabled });

export const useDiagnosis = () => useAnswer("/api/v1/fabrics/{id}/diagnosis", "moment", {});

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { FABRICS_KEY, POLL_MS } from "../../api/queries";
import { forget } from "./upload";

const PLAYING_POLL_MS = 1000;

/** Below the fabrics' key, so that it is fetched again whenever they are. */
const REPLAYS_KEY = [...FABRICS_KEY, "replays"];

export function useReplays() {
  return useQuery({
    queryKey: REPLAYS_KEY,
    queryFn: () => body(api.GET("/api/v1/replays")),
    refetchInterval: ({ state }) => (state.data?.some((each) => each.state === "playing") ? PLAYING_POLL_MS : POLL_MS),
  });
}

export function useCancel() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (id: string) => body(api.POST("/api/v1/replays/{id}/cancel", { params: { path: { id } } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: FABRICS_KEY }),
  });
}

export function useDelete() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (id: string) => body(api.DELETE("/api/v1/fabrics/{id}", { params: { path: { id } } })),
    onSuccess: (_, id) => {
      forget(id);
      // The id is free again, and the next fabric to take it must not show this one's cables.
      queries.removeQueries({ type: "inactive", predicate: ({ queryKey }) => queryKey.includes(id) });
      return queries.invalidateQueries({ queryKey: FABRICS_KEY });
    },
  });
}

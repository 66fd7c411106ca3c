// Advice is asked for the traffic of the shared time. From then on it has a life of its own.
import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body, bodyOrNull } from "../../api/client";
import { sweepKey, useAnswer } from "../../api/fabricQuery";
import type { Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";
import { periodOf } from "../../time/timeline";
import { useTime } from "../../time/useTime";

export type Status = Schema<"AdviceStatusJson">;
export type Advice = Schema<"AdviceJson">;
export type Guard = Schema<"GuardJson">;

const RUNNING_POLL_MS = 400;
const IDLE_POLL_MS = 2000;
/** Each remedy costs the server a prediction. */
const REMEDIES_POLL_MS = 15_000;

const listKey = (id: string) => ["advice", id, "list"];

/** Newest first. */
export function useAdviceList() {
  const { id } = useFabric();
  return useQuery({
    queryKey: listKey(id),
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/advice", { params: { path: { id } }, signal })),
    refetchInterval: ({ state }) =>
      state.data?.some((status) => status.state === "running") ? RUNNING_POLL_MS : IDLE_POLL_MS,
  });
}

export function useGuards() {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["advice", id, "guards"],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/guards", { params: { path: { id } }, signal })),
    refetchInterval: IDLE_POLL_MS,
  });
}

/** What a finished run gave. Only the name of its file changes, when it goes stale. */
export function useAdvice({ number, asked, stale }: Status) {
  const { id } = useFabric();
  const params = { path: { id, number } };
  return useQuery({
    queryKey: ["advice", id, number, asked, stale],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/advice/{number}", { params, signal })),
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
}

export function useLoads({ number, asked }: Status) {
  const { id } = useFabric();
  const params = { path: { id, number } };
  return useQuery({
    queryKey: ["advice", id, number, asked, "loads"],
    queryFn: ({ signal }) => bodyOrNull(api.GET("/api/v1/fabrics/{id}/advice/{number}/loads", { params, signal })),
    staleTime: Infinity,
    structuralSharing: false,
    gcTime: 0,
  });
}

export function useLatestDiagnosis() {
  const { id } = useFabric();
  return useQuery({
    queryKey: [...sweepKey(id), "latest-diagnosis"],
    queryFn: ({ signal }) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/diagnosis", { params: { path: { id } }, signal })),
    structuralSharing: false,
    gcTime: 0,
  });
}

/** An action whose answer is a piece's new status. The list shows that at once. */
function useStatusChange<Input>(send: (id: string, input: Input) => Promise<Status>) {
  const { id } = useFabric();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => send(id, input),
    onSuccess: async (changed) => {
      await queries.cancelQueries({ queryKey: listKey(id) });
      queries.setQueryData<Status[]>(listKey(id), (list = []) =>
        [changed, ...list.filter(({ number }) => number !== changed.number)].sort((a, b) => b.number - a.number),
      );
    },
    onSettled: () => void queries.invalidateQueries({ queryKey: listKey(id) }),
  });
}

export function useAsk() {
  const query = periodOf(useTime(), "moment");
  return useStatusChange((id, maxChanges: number | undefined) =>
    body(api.POST("/api/v1/fabrics/{id}/advice", { params: { path: { id }, query }, body: { maxChanges } })),
  );
}

export const useCancel = () =>
  useStatusChange((id, number: number) =>
    body(api.DELETE("/api/v1/fabrics/{id}/advice/{number}", { params: { path: { id, number } } })),
  );

export const useApply = () =>
  useStatusChange((id, number: number) =>
    body(api.POST("/api/v1/fabrics/{id}/advice/{number}/apply", { params: { path: { id, number } } })),
  );

export const useTakeBack = () =>
  useStatusChange((id, number: number) =>
    body(api.POST("/api/v1/fabrics/{id}/advice/{number}/take-back", { params: { path: { id, number } } })),
  );

export const useRemedies = () =>
  useAnswer("/api/v1/fabrics/{id}/remedies", "moment", {}, { everyMs: REMEDIES_POLL_MS });

export function useWhatIf(guid: string, port: number | undefined) {
  const { id } = useFabric();
  const params = { path: { id }, query: { guid, port, ...periodOf(useTime(), "moment") } };
  return useQuery({
    queryKey: ["what-if", params],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/what-if", { params, signal })),
    gcTime: 0,
  });
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import { POLL_MS } from "../../api/queries";
import type { Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";
import { useTime } from "../../time/useTime";

export type Incident = Schema<"IncidentJson">;
export type Silence = Schema<"SilenceJson">;
export type NewSilence = Schema<"NewSilenceJson">;

export const MAX_INCIDENTS = 1000;

/** Part of the key of every query that acknowledging or silencing outdates. */
const KEY = "incidents";

/** Those that overlap the shared range, open ones first. With a job, only those that touched it. */
export function useIncidents(job?: string) {
  const live = useTime().mode === "live";
  return useFabricQuery({
    key: [KEY, job ?? ""],
    extent: "range",
    everyMs: POLL_MS,
    ask: (id, { from, to }, signal) => {
      const query = { from, to: live ? undefined : to, job, limit: MAX_INCIDENTS };
      return body(api.GET("/api/v1/fabrics/{id}/incidents", { params: { path: { id }, query }, signal }));
    },
  });
}

/** Asked for by itself, since an address may name one outside the range. */
export function useIncident(number: string) {
  const { id } = useFabric();
  const params = { path: { id, number: Number(number) } };
  return useQuery({
    queryKey: [KEY, id, "one", number],
    queryFn: () => bodyOrNull(api.GET("/api/v1/fabrics/{id}/incidents/{number}", { params })),
    enabled: number !== "",
    refetchInterval: POLL_MS,
  });
}

export function useSilences() {
  const { id } = useFabric();
  return useQuery({
    queryKey: [KEY, id, "silences"],
    queryFn: () => body(api.GET("/api/v1/fabrics/{id}/silences", { params: { path: { id } } })),
    refetchInterval: POLL_MS,
  });
}

function useChange<Input>(send: (id: string, input: Input) => Promise<unknown>) {
  const { id } = useFabric();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => send(id, input),
    onSuccess: () => queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey.includes(KEY) }),
  });
}

export const useAcknowledge = (number: number) =>
  useChange((id, comment: string) =>
    body(
      api.POST("/api/v1/fabrics/{id}/incidents/{number}/acknowledge", {
        params: { path: { id, number } },
        body: { comment },
      }),
    ),
  );

export const useAddSilence = () =>
  useChange((id, silence: NewSilence) =>
    body(api.POST("/api/v1/fabrics/{id}/silences", { params: { path: { id } }, body: silence })),
  );

export const useDeleteSilence = () =>
  useChange((id, number: number) =>
    body(api.DELETE("/api/v1/fabrics/{id}/silences/{number}", { params: { path: { id, number } } })),
  );

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { useAnswer } from "../../api/fabricQuery";
import type { Port, Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";

export type Cable = Schema<"CableRecordJson">;
export type CableEvent = Schema<"CableEventJson">;
export type CableFilter = Schema<"CableFilter">;
export type Mark = Omit<Schema<"NewCableMarkJson">, "cable">;

const MAX_CABLES = 2000;
const LIST = "/api/v1/fabrics/{id}/cables";
const HISTORY = "/api/v1/fabrics/{id}/cables/history";

const nameOf = ({ guid, port }: Port) => `${guid}/${port}`;

export const useCables = (state: CableFilter, name?: string) =>
  useAnswer(LIST, "moment", { state, name, limit: MAX_CABLES });

/** Null if the port has no cable, and never had a record. */
export const useCableHistory = (port: Port) => useAnswer(HISTORY, "moment", { cable: nameOf(port) });

export function useMark(port: Port) {
  const { id } = useFabric();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (mark: Mark) =>
      body(api.POST(HISTORY, { params: { path: { id } }, body: { cable: nameOf(port), ...mark } })),
    onSuccess: () =>
      queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey.includes(LIST) || queryKey.includes(HISTORY) }),
  });
}

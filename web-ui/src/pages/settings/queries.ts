import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";

export type Settings = Schema<"FabricSettingsJson">;
export type Values = Schema<"SettingValuesJson">;
export type Sheet = Schema<"SettingsSheet">;

export function useSettings() {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["settings", id],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/settings", { params: { path: { id } }, signal })),
  });
}

/** Any answer may depend on a setting, so all are fetched again. */
function useChange<Input>(send: (id: string, input: Input) => Promise<Settings>) {
  const { id } = useFabric();
  const queries = useQueryClient();
  return useMutation({ mutationFn: (input: Input) => send(id, input), onSuccess: () => queries.invalidateQueries() });
}

export const useSaveSettings = () =>
  useChange((id, values: Values) =>
    body(api.PUT("/api/v1/fabrics/{id}/settings", { params: { path: { id } }, body: values })),
  );

/** Null removes the sheet. */
export const useSetSheet = (sheet: Sheet) =>
  useChange((id, file: File | null) => {
    const route = "/api/v1/fabrics/{id}/settings/{sheet}";
    const params = { path: { id, sheet } };
    const headers = { "Content-Type": "application/octet-stream" };
    return body(
      file ? api.PUT(route, { params, headers, body: "", bodySerializer: () => file }) : api.DELETE(route, { params }),
    );
  });

import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";

export type Roles = Schema<"RolesJson">;
export type Rule = Schema<"NewRoleRuleJson">;

export function useRoles() {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["roles", id],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/roles", { params: { path: { id } }, signal })),
  });
}

/** Whom the rules would match. */
export function usePreview(rules: Rule[]) {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["roles-preview", id, rules],
    queryFn: ({ signal }) =>
      body(api.POST("/api/v1/fabrics/{id}/roles/preview", { params: { path: { id } }, body: { rules }, signal })),
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
}

/** Null goes back to the default. */
export function useSaveRoles() {
  const { id } = useFabric();
  const queries = useQueryClient();
  const params = { path: { id } };
  return useMutation({
    mutationFn: (rules: Rule[] | null) =>
      rules
        ? body(api.PUT("/api/v1/fabrics/{id}/roles", { params, body: { rules } }))
        : body(api.DELETE("/api/v1/fabrics/{id}/roles", { params })),
    onSuccess: (saved) => queries.setQueryData(["roles", id], saved),
  });
}

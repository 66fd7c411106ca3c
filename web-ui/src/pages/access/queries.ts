import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";

export type Token = Schema<"TokenJson">;
export type AuditEntry = Schema<"AuditEntryJson">;

const ACCESS = "access";
const PAGE_ENTRIES = 200;

export function useTokens() {
  return useQuery({ queryKey: [ACCESS, "tokens"], queryFn: () => body(api.GET("/api/v1/tokens")) });
}

export function useSessions() {
  return useQuery({ queryKey: [ACCESS, "sessions"], queryFn: () => body(api.GET("/api/v1/sessions")) });
}

export function useAudit() {
  return useInfiniteQuery({
    queryKey: [ACCESS, "audit"],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: before }) =>
      body(api.GET("/api/v1/audit", { params: { query: { before, limit: PAGE_ENTRIES } } })),
    getNextPageParam: (page) => (page.length < PAGE_ENTRIES ? undefined : page.at(-1)!.id),
    select: ({ pages }) => pages.flat(),
  });
}

function useChange<Input, Output>(mutationFn: (input: Input) => Promise<Output>) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn,
    gcTime: 0,
    onSettled: () => void queries.invalidateQueries({ queryKey: [ACCESS] }),
  });
}

export const useCreateToken = () =>
  useChange((token: Schema<"NewTokenJson">) => body(api.POST("/api/v1/tokens", { body: token })));

export const useRevokeToken = () =>
  useChange((name: string) => body(api.DELETE("/api/v1/tokens/{name}", { params: { path: { name } } })));

export const useEndSessions = () =>
  useChange((name: string) => body(api.DELETE("/api/v1/sessions/{name}", { params: { path: { name } } })));

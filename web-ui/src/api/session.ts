import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, body, UNAUTHORIZED } from "./client";
import type { Schema } from "./types";

export type Role = Schema<"AccessRole">;

const SESSION_KEY = ["session"];
const RETRY_MS = 2000;
export const ROLES: Role[] = ["viewer", "operator", "admin"];

export function useSession() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: () => body(api.GET("/api/v1/session")),
    staleTime: Infinity,
    refetchInterval: ({ state }) => (state.error ? RETRY_MS : false),
  });
}

/** Has the session asked for again whenever the server refuses a request for want of a login. */
export function useSessionWatch() {
  const queries = useQueryClient();
  useEffect(() => {
    const recheck = () => void queries.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
    window.addEventListener(UNAUTHORIZED, recheck);
    return () => window.removeEventListener(UNAUTHORIZED, recheck);
  }, [queries]);
}

export function useHasRole(needed: Role): boolean {
  const login = useSession().data?.login;
  return login != null && ROLES.indexOf(login.role) >= ROLES.indexOf(needed);
}

export function useLogIn() {
  const queries = useQueryClient();
  return useMutation({
    gcTime: 0,
    mutationFn: async (token: string) => {
      if (!/^[\w-]+$/.test(token)) throw new Error("That is not a token. One starts with weir_ and has no spaces.");
      await body(api.POST("/api/v1/session", { headers: { Authorization: `Bearer ${token}` } }));
      const session = await body(api.GET("/api/v1/session"));
      if (!session.login)
        throw new Error("The browser did not keep the session. Allow cookies, and use Weir's https address.");
      return session;
    },
    onSuccess: (session) => {
      // What the last login could see is not for this one.
      queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
      queries.setQueryData(SESSION_KEY, session);
    },
  });
}

export function useLogOut() {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => body(api.DELETE("/api/v1/session")),
    onSuccess: () => queries.invalidateQueries({ queryKey: SESSION_KEY }),
  });
}

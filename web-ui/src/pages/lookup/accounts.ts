import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, body, bodyOrNull } from "../../api/client";
import type { paths, Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";
import { significant, UNKNOWN } from "../../units/format";

export type Account = Schema<"JobAccountJson">;
export type WholeAccount = Schema<"JobAnswerJson">;
export type AccountFilter = NonNullable<paths["/api/v1/fabrics/{id}/jobs"]["get"]["parameters"]["query"]>;

/** The server brings an account up to date for each question. */
const REFRESH_MS = 20_000;
const WAIT_SECONDS = 3;

export function useAccounts(query: AccountFilter) {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["accounts", id, query],
    queryFn: ({ signal }) => body(api.GET("/api/v1/fabrics/{id}/jobs", { params: { path: { id }, query }, signal })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
}

/** Of one run, or else of the latest. Null for a job that has none. */
export function useAccount(job: string, run: string) {
  const { id: fabric } = useFabric();
  const params = { path: { job }, query: { fabric, run: run || undefined, wait: WAIT_SECONDS } };
  return useQuery({
    queryKey: ["account", params],
    queryFn: ({ signal }) => bodyOrNull(api.GET("/api/v1/jobs/{job}", { params, signal })),
    refetchInterval: REFRESH_MS,
  });
}

export const lossRange = (loss: Account["gpuHoursLost"]) =>
  loss === null ? UNKNOWN : loss.most === 0 ? "0" : `${significant(loss.least)} to ${significant(loss.most)}`;

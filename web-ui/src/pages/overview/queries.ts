import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import type { Diagnosis, Schema } from "../../api/types";
import { useFabric } from "../../shell/fabric";
import { periodOf, type Period, type Timeline } from "../../time/timeline";
import { useTime } from "../../time/useTime";

export type Total = Schema<"TotalJson">;

/** A diagnosis, and the totals of the very sweeps that it rests on. */
export interface Situation {
  diagnosis: Diagnosis;
  totals: Total[];
}

/** The server keeps its diagnosis of a whole recording ready, even of one with a single sweep. */
export const diagnosedPeriod = (time: Timeline): Period => (time.mode === "whole" ? {} : periodOf(time, "window"));

const askTotals = async (id: string, query: Period, signal: AbortSignal) =>
  (await body(api.GET("/api/v1/fabrics/{id}/totals", { params: { path: { id }, query }, signal }))).points;

export const useTotals = () => useFabricQuery({ key: ["totals"], extent: "range", ask: askTotals });

export function useSituation() {
  const replayState = useFabric().replay?.state;
  const time = useTime();
  return useFabricQuery({
    key: ["situation", time.mode, replayState],
    extent: "window",
    ask: async (id, _period, signal): Promise<Situation | null> => {
      const params = { path: { id }, query: diagnosedPeriod(time) };
      const diagnosis = await bodyOrNull(api.GET("/api/v1/fabrics/{id}/diagnosis", { params, signal }));
      return (
        diagnosis && { diagnosis, totals: await askTotals(id, { from: diagnosis.start, to: diagnosis.end }, signal) }
      );
    },
  });
}

import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import type { Schema } from "../../api/types";
import type { Period } from "../../time/timeline";

export type Total = Schema<"TotalJson">;

const askTotals = async (id: string, query: Period, signal: AbortSignal) =>
  (await body(api.GET("/api/v1/fabrics/{id}/totals", { params: { path: { id }, query }, signal }))).points;

export const useTotals = () => useFabricQuery({ key: ["totals"], extent: "range", ask: askTotals });

/** A diagnosis, and the totals of the very sweeps that it rests on. */
export const useSituation = () =>
  useFabricQuery({
    key: ["situation"],
    extent: "moment",
    ask: async (id, query, signal) => {
      const params = { path: { id }, query };
      const diagnosis = await bodyOrNull(api.GET("/api/v1/fabrics/{id}/diagnosis", { params, signal }));
      return (
        diagnosis && { diagnosis, totals: await askTotals(id, { from: diagnosis.start, to: diagnosis.end }, signal) }
      );
    },
  });

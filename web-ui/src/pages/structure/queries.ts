import { useQuery } from "@tanstack/react-query";
import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import { useFabric } from "../../shell/fabric";
import type { Period } from "../../time/timeline";
import { useTime } from "../../time/useTime";

const CABLING_POLL_MS = 10_000;
const CHECK_POLL_MS = 60_000;

/** A question about the cabling. Unless a range is chosen it is the latest, which a lone sweep has too. */
function useCabling<T>(name: string, ask: (params: { path: { id: string }; query: Period }) => Promise<T>) {
  const fixed = useTime().mode === "fixed";
  return useFabricQuery({
    key: [name, fixed],
    extent: "moment",
    everyMs: CABLING_POLL_MS,
    ask: (id, period) => ask({ path: { id }, query: fixed ? period : {} }),
  });
}

export const useStructure = () =>
  useCabling("structure", (params) => bodyOrNull(api.GET("/api/v1/fabrics/{id}/structure", { params })));

export const useSlowLinks = () =>
  useCabling("slow-links", async (params) => {
    const diagnosis = await bodyOrNull(api.GET("/api/v1/fabrics/{id}/diagnosis", { params }));
    return diagnosis && diagnosis.faults.filter(({ expectedGbps }) => expectedGbps != null);
  });

/** What the checker found in the tables in force, or why it could not judge them. */
export function useCheck() {
  const { id } = useFabric();
  return useQuery({
    queryKey: ["check", id],
    refetchInterval: CHECK_POLL_MS,
    queryFn: async () => {
      const request = api.GET("/api/v1/fabrics/{id}/check", { params: { path: { id } } });
      try {
        return await body(request);
      } catch (error) {
        if ((await request.catch(() => undefined))?.response.status !== 409) throw error;
        return { obstacle: (error as Error).message };
      }
    },
  });
}

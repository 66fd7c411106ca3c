import { useQuery } from "@tanstack/react-query";
import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import { useDiagnosis } from "../../api/queries";
import { useFabric } from "../../shell/fabric";
import { useTime } from "../../time/useTime";

const CABLING_POLL_MS = 10_000;
const CHECK_POLL_MS = 60_000;

/** Unless a range is chosen, the cabling is the latest, which a lone sweep has too. */
export function useStructure() {
  const fixed = useTime().mode === "fixed";
  return useFabricQuery({
    key: ["structure", fixed],
    extent: "moment",
    everyMs: CABLING_POLL_MS,
    ask: (id, period) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/structure", { params: { path: { id }, query: fixed ? period : {} } })),
  });
}

export function useSlowLinks() {
  const query = useDiagnosis();
  return { ...query, data: query.data && query.data.faults.filter(({ expectedGbps }) => expectedGbps != null) };
}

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

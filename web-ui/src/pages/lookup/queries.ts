import { api, body, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import type { Port } from "../../api/types";

/** For answers that follow every estimated flow, or read the store. */
const DEAR_MS = 10_000;

export function useNode(guid: string) {
  return useFabricQuery({
    key: ["node", guid],
    extent: "moment",
    ask: (id, query, signal) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/nodes/{guid}", { params: { path: { id, guid }, query }, signal })),
  });
}

export function useHost(guid: string) {
  return useFabricQuery({
    key: ["host", guid],
    extent: "moment",
    ask: (id, query, signal) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/hosts/{guid}", { params: { path: { id, guid }, query }, signal })),
  });
}

export function useHostJobs(guid: string) {
  return useFabricQuery({
    key: ["host-jobs", guid],
    extent: "range",
    everyMs: DEAR_MS,
    ask: (id, query, signal) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/hosts/{guid}/jobs", { params: { path: { id, guid }, query }, signal })),
  });
}

export function useJob(job: string) {
  return useFabricQuery({
    key: ["job", job],
    extent: "range",
    everyMs: DEAR_MS,
    ask: (id, query, signal) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/jobs/{job}", { params: { path: { id, job }, query }, signal })),
  });
}

export function useJobLoads(job: string) {
  return useFabricQuery({
    key: ["job-loads", job],
    extent: "moment",
    everyMs: DEAR_MS,
    ask: (id, query, signal) =>
      bodyOrNull(api.GET("/api/v1/fabrics/{id}/jobs/{job}/links", { params: { path: { id, job }, query }, signal })),
  });
}

/** A switch or host by its GUID, or a job by its id. */
export interface Subject {
  kind: "switch" | "host" | "job";
  key: string;
}

export function useTraffic({ kind, key }: Subject) {
  return useFabricQuery({
    key: ["traffic", kind, key],
    extent: "range",
    ask: (id, query, signal) => {
      const options = { params: { path: { id, guid: key, job: key }, query }, signal };
      if (kind === "job") return bodyOrNull(api.GET("/api/v1/fabrics/{id}/jobs/{job}/history", options));
      if (kind === "host") return bodyOrNull(api.GET("/api/v1/fabrics/{id}/hosts/{guid}/history", options));
      return bodyOrNull(api.GET("/api/v1/fabrics/{id}/nodes/{guid}/history", options));
    },
  });
}

export function useImpactHistory(guid: string) {
  return useFabricQuery({
    key: ["impact-history", guid],
    extent: "range",
    everyMs: 3 * DEAR_MS,
    ask: (id, query, signal) =>
      bodyOrNull(
        api.GET("/api/v1/fabrics/{id}/switches/{guid}/impacts", { params: { path: { id, guid }, query }, signal }),
      ),
  });
}

export function useLinkUsers({ guid, port }: Port) {
  return useFabricQuery({
    key: ["link-users", guid, port],
    extent: "moment",
    everyMs: DEAR_MS,
    ask: (id, query, signal) => {
      const params = { path: { id, guid, port }, query };
      return bodyOrNull(api.GET("/api/v1/fabrics/{id}/links/{guid}/{port}/users", { params, signal }));
    },
  });
}

export function useErrorCounts({ guid, port }: Port) {
  return useFabricQuery({
    key: ["link-errors", guid, port],
    extent: "range",
    everyMs: DEAR_MS,
    ask: (id, query, signal) => {
      const params = { path: { id, guid, port }, query };
      return body(api.GET("/api/v1/fabrics/{id}/links/{guid}/{port}/errors", { params, signal }));
    },
  });
}

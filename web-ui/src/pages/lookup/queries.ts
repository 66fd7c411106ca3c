import { useAnswer } from "../../api/fabricQuery";
import type { Port } from "../../api/types";

/** For answers that follow every estimated flow, or read the store. */
const DEAR = { everyMs: 10_000 };

export const useNode = (guid: string) => useAnswer("/api/v1/fabrics/{id}/nodes/{guid}", "moment", { guid });

export const useHost = (guid: string) => useAnswer("/api/v1/fabrics/{id}/hosts/{guid}", "moment", { guid });

export const useHostJobs = (guid: string) =>
  useAnswer("/api/v1/fabrics/{id}/hosts/{guid}/jobs", "range", { guid }, DEAR);

export const useJob = (job: string) => useAnswer("/api/v1/fabrics/{id}/jobs/{job}", "range", { job }, DEAR);

export const useJobLoads = (job: string) => useAnswer("/api/v1/fabrics/{id}/jobs/{job}/links", "moment", { job }, DEAR);

/** A switch or host by its GUID, or a job by its id. */
export interface Subject {
  kind: "switch" | "host" | "job";
  key: string;
}

const TRAFFIC = {
  switch: "/api/v1/fabrics/{id}/nodes/{guid}/history",
  host: "/api/v1/fabrics/{id}/hosts/{guid}/history",
  job: "/api/v1/fabrics/{id}/jobs/{job}/history",
} as const;

export const useTraffic = ({ kind, key }: Subject) =>
  useAnswer(TRAFFIC[kind], "range", kind === "job" ? { job: key } : { guid: key });

export const useImpactHistory = (guid: string) =>
  useAnswer("/api/v1/fabrics/{id}/switches/{guid}/impacts", "range", { guid }, { everyMs: 3 * DEAR.everyMs });

export const useLinkUsers = ({ guid, port }: Port) =>
  useAnswer("/api/v1/fabrics/{id}/links/{guid}/{port}/users", "moment", { guid, port }, DEAR);

/** Modules are read every few minutes at most. */
export const useSignal = ({ guid, port }: Port) =>
  useAnswer("/api/v1/fabrics/{id}/links/{guid}/{port}/signal", "moment", { guid, port }, { everyMs: 30_000 });

export const useErrorCounts = ({ guid, port }: Port) =>
  useAnswer("/api/v1/fabrics/{id}/links/{guid}/{port}/errors", "range", { guid, port }, DEAR);

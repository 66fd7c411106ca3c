import { useQuery } from "@tanstack/react-query";
import { api, body } from "../../api/client";
import { POLL_MS } from "../../api/queries";
import type { Schema } from "../../api/types";
import type { Tone } from "../../design/parts";

export type Stage = Schema<"StageJson">;
export type Storage = Schema<"StorageJson">;

const NAMES: Record<Stage["stage"], string> = {
  collectors: "Collectors",
  kafka: "Kafka",
  writers: "Writers",
  database: "Database",
  analysis: "Analysis",
  disk: "Disk",
};

const STATES: Record<Stage["state"], { label: string; tone: Tone }> = {
  ok: { label: "OK", tone: "good" },
  unknown: { label: "Unknown", tone: "plain" },
  behind: { label: "Behind", tone: "warning" },
  failing: { label: "Failing", tone: "bad" },
};

export const stageName = ({ stage, fabric }: Stage) => (fabric ? `${NAMES[stage]} of ${fabric}` : NAMES[stage]);

export const stateOf = ({ stage, state }: Stage) =>
  stage === "disk" && state === "behind" ? { ...STATES.behind, label: "Nearly full" } : STATES[state];

/** The stages that need someone, those that fail first. */
export const troubled = (stages: Stage[]) =>
  ["failing", "behind"].flatMap((wanted) => stages.filter(({ state }) => state === wanted));

export function usePipeline() {
  return useQuery({
    queryKey: ["pipeline"],
    queryFn: () => body(api.GET("/api/v1/pipeline")),
    refetchInterval: POLL_MS,
  });
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, body } from "../../api/client";
import { FABRICS_KEY, POLL_MS } from "../../api/queries";
import type { Schema } from "../../api/types";
import { fabricPath } from "../../shell/address";
import { iso } from "../../time/instant";
import { timelineOf } from "../../time/timeline";
import { requestOf, type Kind, type Settings } from "./settings";

export type Task = Schema<"TaskJson">;

const FOLLOW_MS = 700;
const TASKS_KEY = "simulator-tasks";

const COLLECTIONS = {
  curves: "/api/v1/simulations",
  ugal: "/api/v1/ugal-advice",
  messages: "/api/v1/message-runs",
} as const;

interface Answers {
  curves: Schema<"SimulationJson">;
  ugal: Schema<"UgalSearchJson">;
  messages: Schema<"MessageRunJson">;
}

/** What the entries of the three lists have between them. */
export interface Entry {
  task: Task;
  network: string;
  traffic?: string | null;
  routings?: string[];
  load?: number;
}

export function useSimulator() {
  return useQuery({ queryKey: ["simulator"], queryFn: () => body(api.GET("/api/v1/simulator")), staleTime: Infinity });
}

export function useRecent(kind: Kind) {
  return useQuery({
    queryKey: [TASKS_KEY, kind],
    queryFn: () => body<Entry[]>(api.GET(COLLECTIONS[kind])),
    refetchInterval: ({ state }) => (state.data?.some(({ task }) => !task.ended) ? FOLLOW_MS : POLL_MS),
  });
}

/** Follows a task until it has ended. */
export function useTask<K extends Kind>(kind: K, id: string) {
  const collection: (typeof COLLECTIONS)[Kind] = COLLECTIONS[kind];
  const path = `${collection}/{id}` as const;
  return useQuery({
    queryKey: [TASKS_KEY, kind, id],
    queryFn: () => body<unknown>(api.GET(path, { params: { path: { id } } })) as Promise<Answers[K]>,
    refetchInterval: ({ state }) => (state.data && !state.data.task.ended ? FOLLOW_MS : false),
  });
}

export function useStart() {
  const queries = useQueryClient();
  return useMutation({
    // The server reads numbers and lists from text too, and says what is wrong with them.
    mutationFn: ({ kind, settings }: { kind: Kind; settings: Settings }) =>
      body<{ task: Task }>(api.POST(COLLECTIONS[kind], { body: requestOf(kind, settings) as never })),
    onSuccess: () => void queries.invalidateQueries({ queryKey: [TASKS_KEY] }),
  });
}

export function useCancel(kind: Kind, id: string) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: () => body<unknown>(api.POST(`${COLLECTIONS[kind]}/{id}/cancel`, { params: { path: { id } } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: [TASKS_KEY] }),
  });
}

/** Records one run as a fabric, waits until all of it is stored, and plays it on the map from its start. */
export function useReplay(id: string) {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const replay = useMutation({
    mutationFn: async (run: Schema<"NewReplayJson">) => {
      let state = await body(api.POST("/api/v1/simulations/{id}/replay", { params: { path: { id } }, body: run }));
      for (;;) {
        const fabrics = await body(api.GET("/api/v1/fabrics"));
        const fabric = fabrics.find((each) => each.id === state.fabric);
        if (fabric?.replay?.state === "done") {
          queries.setQueryData(FABRICS_KEY, fabrics);
          return fabric;
        }
        if (state.state !== "playing" && state.state !== "done") {
          throw new Error(state.ending ?? `The replay is ${state.state}.`);
        }
        await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
        state = await body(api.GET("/api/v1/replays/{id}", { params: { path: { id: state.fabric } } }));
      }
    },
  });
  const play = (run: Schema<"NewReplayJson">) =>
    replay.mutate(run, {
      onSuccess: (fabric) => {
        const { from, to, interval } = timelineOf(new URLSearchParams(), fabric);
        const time = new URLSearchParams({ from: iso(from), to: iso(to), at: iso(from + interval), play: "1" });
        void navigate(`${fabricPath(fabric.id)}/map?${time}`);
      },
    });
  return { play, isPending: replay.isPending, error: replay.error };
}

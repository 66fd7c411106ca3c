// The subnet managers' state, and its words.
import { useAnswer } from "../../api/fabricQuery";
import type { Schema } from "../../api/types";
import type { Tone } from "../../design/parts";
import { counted } from "../../units/format";

export type Managers = Schema<"SubnetManagerJson">;
export type Manager = Managers["managers"][number];
export type ManagerEvent = Schema<"ManagerEventJson">;

const EVENTS_EVERY_MS = 30_000;

export const useManagers = () => useAnswer("/api/v1/fabrics/{id}/subnet-manager", "moment", {});

export const useManagerEvents = () =>
  useAnswer("/api/v1/fabrics/{id}/subnet-manager/events", "moment", {}, { everyMs: EVENTS_EVERY_MS });

export const ROLES: Record<Manager["role"], { label: string; tone: Tone }> = {
  master: { label: "Master", tone: "good" },
  standby: { label: "Standby", tone: "accent" },
  discovering: { label: "Discovering", tone: "accent" },
  notActive: { label: "Not active", tone: "plain" },
  silent: { label: "No answer", tone: "bad" },
  named: { label: "Named by ports", tone: "plain" },
};

/** The master in a word, and a note on its standbys. */
export function masterOf({ state, master, standbys }: Managers): { value: string; note?: string } {
  if (state === "noMaster") return { value: "None" };
  if (state === "severalMasters") return { value: "Several" };
  if (!master) return { value: "Unknown" };
  if (state === "unconfirmed") return { value: master.name, note: "unconfirmed" };
  if (standbys == null) return { value: master.name };
  return { value: master.name, note: standbys === 0 ? "no standby" : counted(standbys, "standby") };
}

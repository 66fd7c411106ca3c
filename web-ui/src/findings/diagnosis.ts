// The parts of a diagnosis that several views list.
import type { Bottleneck, Diagnosis } from "../api/types";
import { counted } from "../units/format";
import { kindName } from "./kinds";

/** The API lists each port of a root that has several. The first stands for them all. */
export const rootsOf = ({ bottlenecks }: Diagnosis): Bottleneck[] =>
  bottlenecks.filter(({ guid, port, group: [first] }) => first?.guid === guid && first.port === port);

export const rootName = ({ kind, group }: Bottleneck) =>
  kindName(kind) + (group.length > 1 ? ` on ${counted(group.length, "link")}` : "");

/** Over all the root's links. */
export const lostGbps = (root: Bottleneck) => root.lostGbps * root.group.length;

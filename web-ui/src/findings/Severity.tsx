import type { Fault } from "../api/types";
import { Badge } from "../design/parts";
import { SEVERITIES } from "./kinds";

export function Severity({ of }: { of: Fault["severity"] }) {
  return <Badge tone={SEVERITIES[of].tone}>{SEVERITIES[of].label}</Badge>;
}

import { Badge, type Tone } from "../../design/parts";
import { percent } from "../../units/format";
import type { Cable } from "./queries";

const STATES: Record<Cable["state"], { label: string; tone: Tone }> = {
  inService: { label: "In service", tone: "plain" },
  suspect: { label: "Suspect", tone: "warning" },
  outOfService: { label: "Out of service", tone: "accent" },
  ticketed: { label: "Ticketed", tone: "accent" },
  repaired: { label: "Under check", tone: "accent" },
  checkFailed: { label: "Check failed", tone: "bad" },
  verified: { label: "Verified", tone: "good" },
  back: { label: "Back in service", tone: "good" },
};

/** Where a cable stands in its life, as badges. */
export function CableStanding({ cable: { state, outOfService, repeatOffender, failures } }: { cable: Cable }) {
  return (
    <>
      <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
      {outOfService && state !== "outOfService" && <Badge>Out of service</Badge>}
      {repeatOffender && <Badge tone="bad">Failed {failures} times</Badge>}
    </>
  );
}

export function NextStep({ cable: { action, check } }: { cable: Cable }) {
  return (
    <>
      {action}
      {check && (
        <span className="cable-check">
          <progress aria-label="Progress of the check" value={check.progress} /> {percent(check.progress)}
        </span>
      )}
    </>
  );
}

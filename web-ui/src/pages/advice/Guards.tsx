import { baseUrl } from "../../api/client";
import { Command } from "../../design/Command";
import { Badge, type Tone } from "../../design/parts";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import type { Guard } from "./queries";

const STATES: Record<Guard["state"], { label: string; tone: Tone }> = {
  idle: { label: "Idle", tone: "plain" },
  loading: { label: "Loading", tone: "accent" },
  holding: { label: "Holding", tone: "good" },
  repaired: { label: "Repaired", tone: "good" },
  standby: { label: "Standby", tone: "plain" },
  handedBack: { label: "Handed back to OpenSM", tone: "warning" },
  refused: { label: "Refused", tone: "bad" },
  failed: { label: "Failed", tone: "bad" },
};

/** What each guard last said, and how to start one if none reports. */
export function Guards({ guards, approved }: { guards: Guard[]; approved: boolean }) {
  const { id } = useFabric();
  return (
    <section className="advice-guards" aria-label="Guards" data-testid="guards">
      {guards.map(({ name, state, detail, reported, silent }) => (
        <p key={name}>
          <Badge tone={silent ? "bad" : STATES[state].tone}>{silent ? "Silent" : STATES[state].label}</Badge>{" "}
          <strong>Guard on {name}.</strong> {silent ? `It last reported at ${moment(nanos(reported))}.` : detail}
        </p>
      ))}
      {guards.every(({ silent }) => silent) && (
        <>
          <p>
            {approved ? "No guard is watching these tables." : "Apply needs a guard, and none is reporting."} Start one
            beside each subnet manager:
          </p>
          <Command text={`weir guard --url ${baseUrl} --fabric ${id}`} />
        </>
      )}
    </section>
  );
}

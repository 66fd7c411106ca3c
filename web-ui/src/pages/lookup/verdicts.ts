import type { Verdict } from "../../api/types";
import type { Tone } from "../../design/parts";

/** The answers to "Is the network slowing this job?", worst first. */
export const VERDICTS: Record<Verdict["verdict"], { label: string; answer: string; tone: Tone }> = {
  fabric: { label: "Slowed by the fabric", answer: "Yes, the fabric slows this job.", tone: "bad" },
  host: { label: "Slowed by a host", answer: "A host slows this job, not the fabric.", tone: "warning" },
  tooLittleData: {
    label: "Cannot tell",
    answer: "Weir cannot tell whether the network slows this job.",
    tone: "plain",
  },
  noSign: { label: "Not slowed", answer: "No, the network does not slow this job.", tone: "good" },
};

export const rank = ({ verdict }: Verdict) => Object.keys(VERDICTS).indexOf(verdict);

const slowing = ({ verdict, stretch }: Verdict) => (verdict === "noSign" ? 0 : (stretch ?? 0));

export const worstFirst = (jobs: Verdict[]) => jobs.toSorted((a, b) => slowing(b) - slowing(a) || rank(a) - rank(b));

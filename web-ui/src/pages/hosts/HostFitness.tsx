import { Link } from "react-router";
import type { Schema } from "../../api/types";
import type { Tone } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { useHostCheck } from "./queries";

const VERDICTS: Record<Schema<"HostCheckJson">["verdict"], { tone: Tone; title: string }> = {
  drain: { tone: "bad", title: "This host should take no job." },
  unproven: { tone: "warning", title: "This host is not proven sound yet." },
  unknown: { tone: "plain", title: "Weir cannot tell whether this host should take jobs." },
  fit: { tone: "good", title: "This host may take jobs." },
};

/** What `weir host` says. */
export function HostFitness({ name }: { name: string }) {
  const addresses = useAddresses();
  const check = useHostCheck(name).data;
  if (!check) return null;
  const { tone, title } = VERDICTS[check.verdict];
  const others = check.fabrics.flatMap((on) => on.troubles).filter((each) => !check.reason.startsWith(each.sentence));
  return (
    <section className={`lookup-answer ${tone}`} aria-label="Fitness for jobs" data-testid="fitness">
      <strong>{title}</strong>
      <p>
        {[check.reason, ...others.map((each) => each.sentence)].join(" ")}{" "}
        <Link to={addresses.view("hosts")}>All hosts to drain</Link>
      </p>
    </section>
  );
}

// What the pages of links, switches, hosts and jobs have in common.
import "./lookup.css";
import { Network } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Verdict } from "../../api/types";
import { Badge, Notice, type Tone } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { moment, nanos } from "../../time/instant";
import { VERDICTS } from "./verdicts";

export function ShowOnMap({ what }: { what: Record<string, string> }) {
  return (
    <Link className="button" to={useAddresses().view("map", what)}>
      <Network /> Show on map
    </Link>
  );
}

/** What a page has to say, before its figures. */
export function Answer({ tone, title, children }: { tone: Tone; title: string; children?: ReactNode }) {
  return (
    <section className={`lookup-answer ${tone}`} aria-label="Summary" data-testid="answer">
      <strong>{title}</strong>
      {children}
    </section>
  );
}

export function Missing({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Notice title={title}>
      {children} Press <kbd>/</kbd> to search by name, GUID, LID or job.
    </Notice>
  );
}

/** A quiet line in a panel that has nothing, or something more, to say. */
export const Remark = ({ children }: { children: ReactNode }) => <p className="lookup-remark muted">{children}</p>;

export function VerdictBadge({ of: { verdict } }: { of: Pick<Verdict, "verdict"> }) {
  return <Badge tone={VERDICTS[verdict].tone}>{VERDICTS[verdict].label}</Badge>;
}

export const when = (iso: string) => moment(nanos(iso));

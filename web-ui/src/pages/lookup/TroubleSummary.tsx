import type { ReactNode } from "react";
import { Link } from "react-router";
import { useDiagnosis } from "../../api/queries";
import type { Bottleneck } from "../../api/types";
import { Badge, Loaded, type Tone } from "../../design/parts";
import { portKey, useAddresses } from "../../shell/address";
import { JobName, LinkName } from "../../shell/names";
import { counted } from "../../units/format";
import { Answer } from "./pieces";
import { troublesOf, type Concerns, type Troubles } from "./troubles";

const SHOWN = 4;
const JOBS_SHOWN = 5;

function headline({ faults, roots, waitsFor }: Troubles, noun: string, measured: boolean): [Tone, string] {
  const faulty = faults.length > 0 && `has ${faults.length === 1 ? "a fault" : counted(faults.length, "fault")}`;
  const claims = [faulty, roots.length > 0 && "holds traffic back"].filter(Boolean);
  if (claims.length > 0) return ["bad", `This ${noun} ${claims.join(" and ")}.`];
  if (waitsFor.length > 0) return ["warning", `This ${noun} waits, but the cause lies elsewhere.`];
  if (!measured) return ["plain", `No fault is known. Without wait counters, congestion cannot be told.`];
  return ["good", `This ${noun} has no fault, and no part in any congestion.`];
}

/** The faults of some cables, and their part in congestion trees. */
export function TroubleSummary({
  noun,
  concerns,
  measured,
}: {
  noun: "cable" | "port" | "switch" | "host";
  concerns: Concerns;
  measured: boolean;
}) {
  const addresses = useAddresses();
  // On the page of one cable, a link to it would lead nowhere.
  const single = noun === "cable" || noun === "port";
  return (
    <Loaded what="the diagnosis" query={useDiagnosis()} absent={<Answer tone="plain" title="No sweep at this time." />}>
      {(diagnosis) => {
        const troubles = troublesOf(diagnosis, concerns);
        const [tone, title] = headline(troubles, noun, measured);
        const items = [
          ...troubles.faults.map((fault) => (
            <li key={`${fault.kind} ${portKey(fault)}`}>
              <Badge tone={fault.severity === "info" ? "plain" : "bad"}>Fault</Badge>
              <span>
                {fault.sentence}
                <span className="lookup-leads">
                  {fault.port > 0 && !single && <LinkName end={fault} peer={fault.peer} />}
                  <JobLeads jobs={fault.jobs} />
                </span>
              </span>
            </li>
          )),
          ...troubles.roots.map((root) => (
            <RootItem key={portKey(root)} root={root} badge={<Badge tone="bad">Root</Badge>} />
          )),
          ...troubles.waitsFor.map((root) => (
            <RootItem key={portKey(root)} root={root} badge={<Badge tone="warning">Waits for</Badge>} />
          )),
        ];
        return (
          <Answer tone={tone} title={title}>
            <Items items={items} />
            {troubles.roots.length > 0 && (
              <p>
                <Link to={addresses.view("advice")}>Get advice</Link>
              </p>
            )}
          </Answer>
        );
      }}
    </Loaded>
  );
}

/** The first few, and the rest on request. */
export function Items({ items }: { items: ReactNode[] }) {
  if (items.length === 0) return null;
  return (
    <>
      <ul>{items.slice(0, SHOWN)}</ul>
      {items.length > SHOWN && (
        <details>
          <summary>{items.length - SHOWN} more</summary>
          <ul>{items.slice(SHOWN)}</ul>
        </details>
      )}
    </>
  );
}

function JobLeads({ jobs }: { jobs: string[] }) {
  return (
    <>
      {jobs.slice(0, JOBS_SHOWN).map((job) => (
        <span key={job} className="muted">
          Job <JobName id={job} />
        </span>
      ))}
      {jobs.length > JOBS_SHOWN && <span className="muted">and {jobs.length - JOBS_SHOWN} more</span>}
    </>
  );
}

export function RootItem({ root, badge }: { root: Bottleneck; badge: ReactNode }) {
  const addresses = useAddresses();
  return (
    <li>
      {badge}
      <span>
        {root.sentence}
        <span className="lookup-leads">
          <LinkName end={root.link} peer={root.link.peer} />
          <Link to={addresses.view("map", { root: portKey(root) })}>Its tree on the map</Link>
          <JobLeads jobs={root.jobs} />
        </span>
      </span>
    </li>
  );
}

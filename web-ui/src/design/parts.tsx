// The small pieces that every view is made of.
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { percent } from "../units/format";
import { heatColor } from "./heat";

interface PanelProps {
  title: string;
  marks?: ReactNode;
  actions?: ReactNode;
  className?: string;
  testId?: string;
  children: ReactNode;
}

export function Panel({ title, marks, actions, className = "", testId, children }: PanelProps) {
  return (
    <section className={`panel ${className}`} aria-label={title} data-testid={testId}>
      <header>
        <h2 className="clipped" title={title}>
          {title}
        </h2>
        {marks}
        <div className="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

/** The heading of a view. */
export function PageTitle({ title, marks, children }: { title: string; marks?: ReactNode; children?: ReactNode }) {
  return (
    <div className="page-title">
      <h2>{title}</h2>
      {marks}
      <div className="actions">{children}</div>
    </div>
  );
}

export type Tone = "good" | "warning" | "bad" | "accent" | "plain";

/** A state in a word or two. The words carry it, and the colour only repeats it. */
export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

/** A share from 0 to 1, as a bar and in percent. */
export function Meter({ value }: { value: number | null | undefined }) {
  if (value == null) return <span className="muted">{percent(value)}</span>;
  return (
    <span className="meter">
      <i>
        <i style={{ width: `${Math.min(value, 1) * 100}%`, background: heatColor(value) }} />
      </i>
      <span>{percent(value)}</span>
    </span>
  );
}

const MARKS = {
  simulated: { text: "Simulated", meaning: "These figures come from a model, not from hardware." },
  estimated: { text: "Estimated", meaning: "These figures are inferred, not measured." },
};

/** Marks figures that were not measured. */
export function Provenance({ of }: { of: string }) {
  if (of !== "simulated" && of !== "estimated") return null;
  return (
    <span className="provenance" title={MARKS[of].meaning} data-testid={of}>
      {MARKS[of].text}
    </span>
  );
}

/** Marks stall figures that rest on a wait unit which no port reported. */
export function EstimatedStall({ when }: { when: boolean | undefined }) {
  if (!when) return null;
  const meaning =
    "Some ports report no wait unit. Weir infers it from the chip and the traffic; the fabric's settings can give it.";
  return (
    <span className="provenance" title={meaning} data-testid="estimated-stall">
      Stall estimated
    </span>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: Record<T & string, { label: string }>;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <div className="choice" role="group" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <button key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option].label}
        </button>
      ))}
    </div>
  );
}

/** A named number, inside a `dl`. */
export function Figure(props: { label: string; value: string; note?: string; warning?: boolean }) {
  return (
    <div className={props.warning ? "figure warning" : "figure"}>
      <dt>{props.label}</dt>
      <dd>
        {props.value}
        {props.note && <small>{props.note}</small>}
      </dd>
    </div>
  );
}

export function CloseButton({ onClick }: { onClick: () => void }) {
  return (
    <button className="icon" aria-label="Close" title="Close" onClick={onClick}>
      <X />
    </button>
  );
}

export function Notice({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="notice" role="status">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Stands in for a query's data while it is loading or has failed. */
export function Pending({ what, query }: { what: string; query: { error: Error | null; refetch: () => unknown } }) {
  if (!query.error) return <Notice title={`Loading ${what}…`} />;
  return (
    <div className="notice" role="alert">
      <strong>Could not load {what}</strong>
      <p>{query.error.message}</p>
      <button onClick={() => void query.refetch()}>Try again</button>
    </div>
  );
}

/** Warns that the data on screen is old, because fetching it again has failed. */
export function Outdated({ what, query }: { what: string; query: { data: unknown; error: Error | null } }) {
  if (!query.error || query.data === undefined) return null;
  return (
    <p className="banner bad" role="alert">
      Could not update {what}. {query.error.message}
    </p>
  );
}

interface LoadedProps<T> {
  what: string;
  query: { data: T | null | undefined; error: Error | null; refetch: () => unknown };
  /** Shown for an answer of null. */
  absent?: ReactNode;
  children: (data: T) => ReactNode;
}

/** A query's data once it has some, and its other states until then. */
export function Loaded<T>({ what, query, absent, children }: LoadedProps<T>) {
  if (query.data === undefined) return <Pending what={what} query={query} />;
  return (
    <>
      <Outdated what={what} query={query} />
      {query.data === null ? (absent ?? <Notice title="No data for this time" />) : children(query.data)}
    </>
  );
}

/** Why an action was refused, in the server's words. */
export function Refusal({ of: { error } }: { of: { error: Error | null } }) {
  if (!error) return null;
  return (
    <p className="banner bad" role="alert">
      {error.message}
    </p>
  );
}

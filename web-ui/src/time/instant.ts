// Times are whole nanoseconds since 1970. A simulated run may last a microsecond, which a Date cannot hold.
export type Nanos = bigint;

export interface Range {
  from: Nanos;
  to: Nanos;
}

export const SECOND = 1_000_000_000n;

/** Simulations count from zero. Within this long of it, a time is written as time elapsed and not as a date. */
const ELAPSED_LIMIT = 366n * 86_400n * SECOND;

const ISO = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?Z$/;

/** Undefined for anything but an ISO 8601 time in UTC. */
export function readInstant(text: string | null): Nanos | undefined {
  const [, whole, fraction = ""] = ISO.exec(text ?? "") ?? [];
  const millis = Date.parse(`${whole}Z`);
  return Number.isNaN(millis) ? undefined : BigInt(millis) * 1_000_000n + BigInt(fraction.padEnd(9, "0"));
}

/** A time that the server wrote. */
export const nanos = (iso: string): Nanos => readInstant(iso) ?? BigInt(Date.parse(iso)) * 1_000_000n;

const fractionOf = (time: Nanos) => ((time % SECOND) + SECOND) % SECOND;
const decimals = (time: Nanos) => String(fractionOf(time)).padStart(9, "0");

export const dateOf = (time: Nanos) => new Date(Number((time - fractionOf(time)) / 1_000_000n));

export function iso(time: Nanos): string {
  return `${dateOf(time).toISOString().slice(0, 19)}${`.${decimals(time)}`.replace(/\.?0*$/, "")}Z`;
}

export const seconds = (span: Nanos) => Number(span) / 1e9;
export const fromSeconds = (span: number): Nanos => BigInt(Math.round(span * 1e9));
export const earlier = (a: Nanos, b: Nanos) => (a < b ? a : b);
export const later = (a: Nanos, b: Nanos) => (a > b ? a : b);
export const isElapsed = (time: Nanos) => time < ELAPSED_LIMIT && time > -ELAPSED_LIMIT;

function elapsed(time: Nanos): string {
  const size = Math.abs(Number(time));
  const [unit, divisor] = size < 1e3 ? ["ns", 1] : size < 1e6 ? ["µs", 1e3] : size < 1e9 ? ["ms", 1e6] : ["s", 1e9];
  return `${Number((Number(time) / divisor).toPrecision(7))} ${unit}`;
}

const dayOf = (date: Date) => date.toLocaleDateString("en-GB", { day: "numeric", month: "short" });

/** In the browser's time zone, with enough decimals to tell apart times that lie `stepSeconds` apart. */
export function timeOfDay(time: Nanos, stepSeconds = 1): string {
  if (isElapsed(time)) return elapsed(time);
  const text = dateOf(time).toLocaleTimeString("en-GB");
  if (stepSeconds >= 86_400) return dayOf(dateOf(time));
  if (stepSeconds >= 60) return text.slice(0, 5);
  return stepSeconds >= 1 ? text : `${text}.${decimals(time).slice(0, Math.ceil(-Math.log10(stepSeconds)))}`;
}

/** As `timeOfDay`, with the date unless it is today. */
export function moment(time: Nanos, stepSeconds = 1): string {
  const date = dateOf(time);
  const text = timeOfDay(time, Math.min(stepSeconds, 60));
  if (isElapsed(time) || date.toDateString() === new Date().toDateString()) return text;
  return `${dayOf(date)}${date.getFullYear() === new Date().getFullYear() ? "" : ` ${date.getFullYear()}`} ${text}`;
}

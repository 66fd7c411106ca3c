// The gauges of a port's signal, in words and as lines.
import type { Schema } from "../../api/types";

export type Day = Schema<"SignalDayJson">;

export interface Gauge {
  name: string;
  title: string;
  format: (value: number) => string;
  /** A trend is drawn over at least this range, so that noise stays flat. For a rate, in powers of ten. */
  span: number;
  isRate?: boolean;
}

/** A port without errors reports 0 or 1.5e-254. */
const NO_ERRORS = 1e-20;

const rate = (value: number) => (value < NO_ERRORS ? "no errors" : value.toExponential(1));
const dbm = (value: number) => `${value.toFixed(1)} dBm`;

export const GAUGES: Gauge[] = [
  { name: "rxPowerDbm", title: "Received power", format: dbm, span: 4 },
  { name: "txPowerDbm", title: "Sent power", format: dbm, span: 4 },
  { name: "rawBer", title: "Raw bit error rate", format: rate, span: 3, isRate: true },
  { name: "effectiveBer", title: "Effective bit error rate", format: rate, span: 3, isRate: true },
  { name: "symbolBer", title: "Symbol error rate", format: rate, span: 3, isRate: true },
  { name: "fecTail", title: "FEC histogram's tail", format: (bin) => `bin ${bin}`, span: 8 },
  { name: "temperatureCelsius", title: "Temperature", format: (value) => `${Math.round(value)} °C`, span: 20 },
  { name: "biasMilliamps", title: "Laser bias", format: (value) => `${value.toFixed(1)} mA`, span: 1 },
  { name: "retransmissionsPerSecond", title: "Retransmissions", format: (value) => `${value} a second`, span: 1 },
];

/** Each day's place in a square of side 1, with the oldest at the left and the highest value at the top. */
export function trendPoints(days: Day[], { span, isRate }: Gauge): [number, number][] {
  const times = days.map(({ day }) => Date.parse(day));
  const values = days.map(({ value }) => (isRate ? Math.log10(Math.max(value, NO_ERRORS)) : value));
  const [first, last, least, most] = [Math.min(...times), Math.max(...times), Math.min(...values), Math.max(...values)];
  const height = Math.max(span, most - least);
  return values.map((value, at) => [
    (times[at]! - first) / (last - first || 1),
    0.5 - (value - (least + most) / 2) / height,
  ]);
}

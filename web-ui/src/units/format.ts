// Figures as text. Unknown is never written as zero.
type Known = number | null | undefined;

export const UNKNOWN = "unknown";

const whole = new Intl.NumberFormat("en-US");
const rate = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export const count = (value: number) => whole.format(value);

/** To three significant digits. */
export const significant = (value: number) => rate.format(value);

export function percent(share: Known): string {
  if (share == null) return UNKNOWN;
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(share * 100).toFixed(1)}%`;
}

/** A stretch: how many times longer a job's communication takes than on a free fabric. */
export const times = (stretch: Known) => (stretch == null ? UNKNOWN : `${stretch.toFixed(1)}×`);

export function gbps(value: Known): string {
  if (value == null) return UNKNOWN;
  return value > 0 && value < 0.01 ? "<0.01 Gb/s" : `${rate.format(value)} Gb/s`;
}

/** For sums over many links, which may reach terabits. */
export const bandwidth = (value: Known) =>
  value != null && value >= 1000 ? `${significant(value / 1000)} Tb/s` : gbps(value);

/** What a link of the given rate carries at the given utilization. */
export function throughput(utilization: Known, linkGbps: Known): string {
  return utilization == null || !linkGbps ? UNKNOWN : gbps(utilization * linkGbps);
}

export function duration(seconds: number): string {
  if (seconds > 0 && seconds < 1) {
    const [unit, factor] = seconds < 1e-6 ? ["ns", 1e9] : seconds < 1e-3 ? ["µs", 1e6] : ["ms", 1e3];
    return `${rate.format(seconds * factor)} ${unit}`;
  }
  if (seconds < 120) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 172_800) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86_400)} days`;
}

export function bytes(size: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(size, 1)) / 10), 4);
  return `${Number((size / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export const ago = (seconds: number) => (seconds < 1 ? "just now" : `${duration(Math.floor(seconds))} ago`);

/** A count with its noun, such as "1 job" or "3 jobs". */
export const counted = (value: number, one: string, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;

export const nodeName = (node: { name?: string | null; displayName?: string; guid: string }) =>
  node.displayName ?? (node.name?.trim() || node.guid);

interface PortNumber {
  port: number;
  label?: string | null;
}

/** The number that tools take, followed by the one on the front panel where that differs. */
export const portNumber = ({ port, label }: PortNumber) =>
  label && label !== String(port) ? `port ${port} (${label})` : `port ${port}`;

export const portName = (end: PortNumber & { name?: string | null; guid: string }) =>
  `${nodeName(end)} ${portNumber(end)}`;

// The kinds and severities of findings, in an operator's words.
import type { Bottleneck, Fault } from "../api/types";
import type { Tone } from "../design/parts";
import { nodeName, portName } from "../units/format";

export const KINDS: Record<
  Bottleneck["kind"] | Fault["kind"] | "imbalance" | "brokenRoutes" | "guardDown" | "clockAhead" | "congestion",
  string
> = {
  congestion: "Any congestion",
  collidingRoutes: "Colliding routes",
  tooLittleCapacity: "Oversubscription",
  slowLink: "Slow link",
  manySenders: "Incast",
  slowHost: "Slow host",
  imbalance: "Uneven adaptive routing",
  brokenRoutes: "Broken routes",
  guardDown: "Guard down",
  clockAhead: "Collector's clock ahead",
  switchDown: "Switch down",
  switchSilent: "Switch silent",
  flapping: "Flapping",
  symbolErrors: "Symbol errors",
  receiveErrors: "Receive errors",
  fading: "Fading",
  degraded: "Degraded",
  discards: "Discards",
  vanished: "Cable gone",
  inactive: "Link not active",
  hostDown: "Host down",
  moved: "Cable moved",
  miscabled: "Miscabled",
  missing: "Planned cable missing",
  unplanned: "Unplanned cable",
  planUnmatched: "Plan not checked",
  stuckCounter: "Stuck counter",
  contradictedCounter: "Contradicted counter",
  noMaster: "No subnet manager",
  severalMasters: "Several masters",
  failover: "Subnet manager failover",
  standbyLost: "No standby left",
  engineFellBack: "Routing engine fell back",
  engineChanged: "Routing engine changed",
  aggregationNodesGone: "SHARP nodes gone",
};

/** Without those of the subnet managers and of SHARP. They lie at no node, which the GUID of zeros stands for. */
export const ofCablesAndNodes = (faults: Fault[]) => faults.filter(({ guid }) => !/^0x0+$/.test(guid));

/** A stored incident may be of a kind that this page does not know. */
export const kindName = (kind: string) => (Object.hasOwn(KINDS, kind) ? KINDS[kind as keyof typeof KINDS] : kind);

export const SEVERITIES: Record<Fault["severity"], { label: string; tone: Tone; rank: number }> = {
  critical: { label: "Critical", tone: "bad", rank: 2 },
  warning: { label: "Warning", tone: "warning", rank: 1 },
  info: { label: "Note", tone: "plain", rank: 0 },
};

/** Port 0 stands for the whole node. */
export const placeName = (place: Parameters<typeof portName>[0]) =>
  place.port === 0 ? nodeName(place) : portName(place);

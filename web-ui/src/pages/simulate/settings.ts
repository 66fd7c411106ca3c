// What the form holds, and the same as an address, a request and a command line.

/** Under the API's names. All are text, and empty means the server's default: it is the server that judges them. */
export const DEFAULTS = {
  network: "flatfly:4x4,4",
  fabric: "",
  routings: "min,valiant,ugal-l",
  routing: "",
  traffic: "shift",
  loads: "",
  load: "0.3",
  effort: "quick",
  threshold: "",
  regions: "",
  vcs: "",
  buffer: "",
  packetFlits: "",
  switching: "",
  speedup: "",
  routerDelay: "",
  linkDelay: "",
  warmUp: "500",
  cycles: "1000",
  seed: "",
  preset: "ndr",
  operation: "",
};

export type Settings = typeof DEFAULTS;
export type Field = keyof Settings;
export type Kind = "curves" | "ugal" | "messages";

const FIELDS = Object.keys(DEFAULTS) as Field[];
const ROUTERS: Field[] = ["threshold", "regions", "vcs", "buffer", "switching", "speedup", "routerDelay", "linkDelay"];

export const FIELDS_OF: Record<Kind, Field[]> = {
  curves: ["routings", "traffic", "loads", ...ROUTERS, "packetFlits", "warmUp", "cycles", "seed"],
  ugal: ["routing", "traffic", "load", "effort", ...ROUTERS, "packetFlits", "seed"],
  messages: ["preset", "operation", "routing", ...ROUTERS, "seed"],
};

export const readSettings = (search: URLSearchParams) =>
  Object.fromEntries(FIELDS.map((field) => [field, search.get(field) ?? DEFAULTS[field]])) as Settings;

export function withSettings(search: URLSearchParams, settings: Settings): URLSearchParams {
  const next = new URLSearchParams(search);
  for (const field of FIELDS) {
    if (settings[field] === DEFAULTS[field]) next.delete(field);
    else next.set(field, settings[field]);
  }
  return next;
}

/** Advice on a fabric may rest on the traffic that the fabric carried, in place of a pattern. */
export const usesOwnTraffic = (kind: Kind, { fabric, traffic }: Settings) =>
  kind === "ugal" && fabric !== "" && traffic.trim() === "";

export function requestOf(kind: Kind, settings: Settings): Partial<Settings> {
  const fields: Field[] = [settings.fabric ? "fabric" : "network", ...FIELDS_OF[kind]];
  return Object.fromEntries(
    fields
      .filter((field) => field !== "load" || !usesOwnTraffic(kind, settings))
      .map((field) => [field, settings[field].trim()] as const)
      .filter(([, value]) => value),
  );
}

const VERBS: Record<Kind, string> = { curves: "simulate", ugal: "advise ugal", messages: "simulate messages" };
const OPTIONS: Record<string, string> = { routings: "routing", loads: "load" };

export const hyphenated = (word: string) => word.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const quoted = (word: string) => (/^[\w:,.+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The command line knows no stored fabrics, so it names a file of the cables. It has none for a fabric's own traffic. */
export function commandOf(kind: Kind, settings: Settings): string | undefined {
  if (usesOwnTraffic(kind, settings)) return undefined;
  const { fabric, ...request } = requestOf(kind, settings);
  if (kind === "curves") request.loads ??= "sweep";
  request.switching &&= hyphenated(request.switching);
  const options = Object.entries({ ...(fabric && { network: "TOPOLOGY_FILE" }), ...request }).map(
    ([field, value]) => `--${OPTIONS[field] ?? hyphenated(field)}${value.startsWith("-") ? "=" : " "}${quoted(value)}`,
  );
  return ["weir", VERBS[kind], ...options].join(" ");
}

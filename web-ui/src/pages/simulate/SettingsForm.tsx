import { Play } from "lucide-react";
import { useId } from "react";
import { useFabrics } from "../../api/queries";
import type { Schema } from "../../api/types";
import { DEFAULTS, FIELDS_OF, hyphenated, usesOwnTraffic, type Field, type Kind, type Settings } from "./settings";

interface Props {
  kind: Kind;
  offer: Schema<"SimulatorJson">;
  settings: Settings;
  busy: boolean;
  onChange: (settings: Settings) => void;
  onSubmit: () => void;
}

const DETAILS: [Field, string][] = [
  ["threshold", "UGAL threshold"],
  ["regions", "TPR's 9 thresholds"],
  ["vcs", "Virtual channels"],
  ["buffer", "Buffer (flits)"],
  ["packetFlits", "Packet (flits)"],
  ["speedup", "Router speedup"],
  ["routerDelay", "Router delay (cycles)"],
  ["linkDelay", "Link delay (cycles)"],
  ["warmUp", "Warm-up (cycles)"],
  ["cycles", "Measured cycles"],
  ["seed", "Seed"],
];

const SUBMIT: Record<Kind, string> = { curves: "Simulate", ugal: "Find the threshold", messages: "Send messages" };

const same = (words: string[]) => words.map((word): [string, string] => [word, word]);
const familyOf = (text: string) => text.split(/[:[]/)[0]!.trim().toLowerCase();

export function SettingsForm({ kind, offer, settings, busy, onChange, onSubmit }: Props) {
  const hint = useId();
  const fabrics = useFabrics().data ?? [];
  const set = (changes: Partial<Settings>) => onChange({ ...settings, ...changes });
  const has = (field: Field) => FIELDS_OF[kind].includes(field);
  const family = offer.networks.find((each) => each.family === familyOf(settings.network));
  const pattern = offer.traffic.find(({ form }) => familyOf(form) === familyOf(settings.traffic));
  const routings = settings.routings.split(",").filter(Boolean);
  const ownTraffic = usesOwnTraffic(kind, settings);

  const text = (field: Field, label: string, placeholder = "default") =>
    has(field) && (
      <label key={field}>
        {label}
        <input
          value={settings[field]}
          placeholder={placeholder}
          onChange={(event) => set({ [field]: event.target.value })}
        />
      </label>
    );
  const choice = (field: Field, label: string, options: [string, string][]) =>
    has(field) && (
      <label>
        {label}
        <select value={settings[field]} onChange={(event) => set({ [field]: event.target.value })}>
          {options.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
    );

  function chooseNetwork(value: string) {
    const generated = offer.networks.find((each) => each.family === value);
    set(generated ? { network: generated.example, fabric: "" } : { fabric: value.replace("fabric:", "") });
  }

  function toggle(name: string) {
    set({
      routings: (routings.includes(name) ? routings.filter((each) => each !== name) : [...routings, name]).join(),
    });
  }

  return (
    <form
      className="form panel-body"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <div className="pairs">
        <label className={settings.fabric ? "wide" : undefined}>
          Network
          <select
            value={settings.fabric ? `fabric:${settings.fabric}` : (family?.family ?? "")}
            onChange={(event) => chooseNetwork(event.target.value)}
          >
            <option value="" hidden />
            <optgroup label="Generated">
              {offer.networks.map(({ family }) => (
                <option key={family}>{family}</option>
              ))}
            </optgroup>
            <optgroup label="Fabrics">
              {fabrics.map(({ id, name }) => (
                <option key={id} value={`fabric:${id}`}>
                  {name}
                </option>
              ))}
            </optgroup>
          </select>
        </label>
        {!settings.fabric && (
          <>
            <label>
              Size
              <input
                value={settings.network}
                aria-describedby={hint}
                onChange={(event) => set({ network: event.target.value })}
              />
            </label>
            <small id={hint} className="wide muted">
              {family && `The numbers: ${family.numbers}.`}
            </small>
          </>
        )}
        {has("traffic") && (
          <label className={pattern?.form.includes(":") ? undefined : "wide"}>
            Traffic
            <select value={pattern?.example ?? ""} onChange={(event) => set({ traffic: event.target.value })}>
              <option value="" hidden={kind !== "ugal" || !settings.fabric}>
                {kind === "ugal" && settings.fabric ? "The fabric's own" : "Choose…"}
              </option>
              {offer.traffic.map(({ form, example }) => (
                <option key={form} value={example}>
                  {familyOf(form)}
                </option>
              ))}
            </select>
          </label>
        )}
        {pattern?.form.includes(":") && has("traffic") && (
          <label>
            Its parameters
            <input
              value={settings.traffic.split(":").slice(1).join(":")}
              placeholder={pattern.form.replace(/^.*:|]/g, "") + (pattern.form.includes("[") ? ", optional" : "")}
              onChange={({ target: { value } }) => set({ traffic: familyOf(pattern.form) + (value && `:${value}`) })}
            />
          </label>
        )}
        {choice(
          "preset",
          "Hardware",
          offer.presets.map(({ name, gbps }) => [name, `${name}, ${gbps} Gb/s`]),
        )}
        {choice("operation", "Operation", [["", "default"], ...same(offer.operations)])}
        {choice("routing", kind === "ugal" ? "Routing in force" : "Routing", [
          ["", "default"],
          ...same(
            offer.routings
              .filter((each) => kind !== "ugal" || each.usesThreshold || each.usesRegions)
              .map(({ name }) => name),
          ),
        ])}
        {choice("effort", "Effort", same(offer.efforts))}
      </div>
      {has("routings") && (
        <fieldset className="pairs">
          <legend>Routings</legend>
          {offer.routings.map(({ name }) => (
            <label key={name}>
              <input type="checkbox" checked={routings.includes(name)} onChange={() => toggle(name)} />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      {text("loads", "Loads (flits per terminal and cycle)", "up to saturation, or 0.1,0.3")}
      {!ownTraffic && text("load", "Load (flits per terminal and cycle)", "above 0, up to 1")}
      {has("cycles") && (
        <label title="Large networks and long links need longer runs to settle.">
          <input
            type="checkbox"
            checked={settings.warmUp === DEFAULTS.warmUp && settings.cycles === DEFAULTS.cycles}
            onChange={({ target: { checked } }) =>
              set(checked ? { warmUp: DEFAULTS.warmUp, cycles: DEFAULTS.cycles } : { warmUp: "", cycles: "" })
            }
          />
          Short runs: quicker, but rougher
        </label>
      )}
      <details>
        <summary>Routers and run</summary>
        <div className="pairs">
          {DETAILS.map(([field, label]) => text(field, label))}
          {choice("switching", "Switching", [
            ["", "default"],
            ...offer.switching.map((each): [string, string] => [each, hyphenated(each)]),
          ])}
        </div>
      </details>
      <button className="primary" disabled={busy}>
        <Play />
        {SUBMIT[kind]}
      </button>
    </form>
  );
}

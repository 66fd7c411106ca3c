import { useState } from "react";
import { Loaded, PageTitle, Panel, Refusal } from "../../design/parts";
import { counted } from "../../units/format";
import { useSaveSettings, useSetSheet, useSettings, type Settings, type Sheet, type Values } from "./queries";

const MODES = ["static", "adaptive", "ecmp", "unknown"] as const;

const FIELDS = {
  waitBytes: "Wait unit, in bytes of link time for each count of PortXmitWait",
  hostPattern: "Host pattern, a regular expression that finds the host in an adapter's name",
  maxBitErrorRate: "Highest bit error rate of a sound cable",
  flapHoldSeconds: "Seconds for which a link counts as flapping after it last went down",
  tprBounds: "TPR's low and high local bound, then its global ones",
};

/** What Weir is told of a fabric, beyond its counters. */
export function SettingsPage() {
  return (
    <>
      <PageTitle title="Settings of this fabric" />
      <Loaded what="the settings" query={useSettings()}>
        {(settings) => (
          <div className="columns">
            <ValuesForm settings={settings} />
            <Panel title="Sheets">
              <div className="panel-body form">
                <SheetField sheet="plan" title="Cabling plan" noun="cable" {...settings.plan} />
                <SheetField sheet="hostMap" title="Host map" noun="adapter" {...settings.hostMap} />
              </div>
            </Panel>
          </div>
        )}
      </Loaded>
    </>
  );
}

function ValuesForm({ settings: { own, inForce } }: { settings: Settings }) {
  const save = useSaveSettings();
  const [edits, setEdits] = useState<Partial<Record<keyof Values, string>>>({});
  const text = (name: keyof Values) => edits[name] ?? own[name]?.toString() ?? "";
  const field = (name: keyof Values) => ({
    value: text(name),
    onChange: ({ target }: { target: { value: string } }) => {
      save.reset();
      setEdits({ ...edits, [name]: target.value });
    },
  });
  const number = (name: keyof Values) => (text(name) ? Number(text(name)) : null);
  const values = () => ({
    routingMode: MODES.find((mode) => mode === text("routingMode")) ?? null,
    waitBytes: number("waitBytes"),
    hostPattern: text("hostPattern") || null,
    maxBitErrorRate: number("maxBitErrorRate"),
    flapHoldSeconds: number("flapHoldSeconds"),
    tprBounds: text("tprBounds") ? text("tprBounds").split(",").map(Number) : null,
  });
  return (
    <Panel title="Routing, units and limits">
      <form
        className="panel-body form"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(values());
        }}
      >
        <p className="muted">
          An empty field follows the fabric's collectors, and then the server's flags. A change applies to the past too.
        </p>
        <label>
          Routing mode
          <select {...field("routingMode")}>
            <option value="">Not set{own.routingMode === null && ` (${inForce.routingMode})`}</option>
            {MODES.map((mode) => (
              <option key={mode}>{mode}</option>
            ))}
          </select>
        </label>
        {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((name) => (
          <label key={name}>
            {FIELDS[name]}
            <input
              type={name === "hostPattern" || name === "tprBounds" ? "text" : "number"}
              step="any"
              placeholder={own[name] === null ? (inForce[name]?.toString() ?? "Each port's own") : ""}
              {...field(name)}
            />
          </label>
        ))}
        <Refusal of={save} />
        <div className="row">
          <button className="primary" disabled={save.isPending}>
            Save
          </button>
          {save.isSuccess && <span role="status">Saved.</span>}
        </div>
      </form>
    </Panel>
  );
}

function SheetField(props: { sheet: Sheet; title: string; noun: string; rows: number; own: boolean }) {
  const { sheet, title, noun, rows, own } = props;
  const set = useSetSheet(sheet);
  return (
    <>
      <label>
        {title}: {rows === 0 ? "none" : `${counted(rows, noun)}${own ? "" : ", from the server's flag"}`}
        <input type="file" onChange={({ target }) => target.files?.[0] && set.mutate(target.files[0])} />
      </label>
      {set.data?.warnings.map((warning) => (
        <p key={warning} className="banner">
          {warning}
        </p>
      ))}
      <Refusal of={set} />
      {own && (
        <div>
          <button onClick={() => set.mutate(null)}>Remove the {title.toLowerCase()}</button>
        </div>
      )}
    </>
  );
}

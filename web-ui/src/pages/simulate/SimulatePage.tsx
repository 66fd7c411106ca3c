import "./simulate.css";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { Command } from "../../design/Command";
import { Choice, Loaded, Notice, Refusal } from "../../design/parts";
import { useOption } from "../../shell/address";
import { Curves } from "./Curves";
import { Messages } from "./Messages";
import { useSimulator, useStart } from "./queries";
import { Recent } from "./Recent";
import { commandOf, readSettings, withSettings, type Kind, type Settings } from "./settings";
import { SettingsForm } from "./SettingsForm";
import { UgalAdvice } from "./UgalAdvice";

const TABS: Record<Kind, { label: string; question: string; answer: string }> = {
  curves: {
    label: "Curves",
    question: "Which routing carries this traffic best?",
    answer:
      "Weir raises the load until the network saturates, and draws latency and throughput for each routing. Any run can then be replayed on the map.",
  },
  ugal: {
    label: "UGAL advice",
    question: "When should a packet take a detour?",
    answer:
      "UGAL keeps to the shortest path until its queue, times its hops, exceeds a detour's by more than a threshold. Weir searches for the best threshold, and for TPR's nine.",
  },
  messages: {
    label: "Messages",
    question: "How long does one message take?",
    answer: "Weir sends messages of each size from the first terminal to the last, on an otherwise idle network.",
  },
};

export function SimulatePage() {
  const [search, setSearch] = useSearchParams();
  const [kind, setKind] = useOption("tab", TABS, "curves");
  const simulator = useSimulator();
  const start = useStart();

  // The address holds the settings last run. What is typed over them lasts until it holds others.
  const saved = readSettings(search);
  const [draft, setDraft] = useState<{ over: string; settings: Settings }>();
  const over = JSON.stringify(saved);
  const settings = draft?.over === over ? draft.settings : saved;

  function run(kind: Kind, changes: Partial<Settings> = {}) {
    const asked = { ...settings, ...changes };
    start.mutate(
      { kind, settings: asked },
      {
        onSuccess: ({ task }) => {
          const next = withSettings(search, asked);
          next.set("tab", kind);
          next.set(kind, task.id);
          setSearch(next);
        },
      },
    );
  }

  /** Thresholds matter only to the routings that read them, so one of each kind is among those run. */
  function tryThresholds(changes: Partial<Settings>) {
    const base = settings.routing.replace(/-?tpr$/, "") || "ugal-l";
    const paired = simulator.data?.routings.find(({ name }) => name === `${base}-tpr`)?.name ?? "tpr";
    run("curves", { ...changes, routings: `${base},${paired}` });
  }

  const id = search.get(kind);
  const command = commandOf(kind, settings);
  return (
    <Loaded what="the simulator" query={simulator}>
      {(offer) => (
        <div className="simulate">
          <div className="stack">
            <section className="panel" aria-label="Settings">
              <Choice
                label="What to simulate"
                options={TABS}
                value={kind}
                onChange={(tab) => {
                  start.reset();
                  setKind(tab);
                }}
              />
              <SettingsForm
                kind={kind}
                offer={offer}
                settings={settings}
                busy={start.isPending}
                onChange={(changed) => setDraft({ over, settings: changed })}
                onSubmit={() => run(kind)}
              />
              {command && (
                <details className="panel-body">
                  <summary>As a command</summary>
                  <Command text={command} />
                </details>
              )}
            </section>
            <Recent kind={kind} />
          </div>
          <div className="stack" key={`${kind} ${id}`}>
            <Refusal of={start} />
            {!id && <Notice title={TABS[kind].question}>{TABS[kind].answer}</Notice>}
            {id && kind === "curves" && <Curves id={id} onAdvise={(changes) => run("ugal", changes)} />}
            {id && kind === "ugal" && <UgalAdvice id={id} onTry={tryThresholds} />}
            {id && kind === "messages" && <Messages id={id} />}
          </div>
        </div>
      )}
    </Loaded>
  );
}

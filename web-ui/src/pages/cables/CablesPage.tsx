import "./cables.css";
import { Download } from "lucide-react";
import { useState } from "react";
import { urlOf } from "../../api/client";
import { Dialog } from "../../design/Dialog";
import { Badge, Choice, Loaded, Notice, PageTitle, Panel, Provenance } from "../../design/parts";
import { placeName } from "../../findings/kinds";
import { useOption, useParameter } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { periodOf } from "../../time/timeline";
import { useTime } from "../../time/useTime";
import { count, duration } from "../../units/format";
import { useFreshness } from "../overview/freshness";
import { CableLife } from "./CableLife";
import { CableTable } from "./CableTable";
import { useCables, type Cable } from "./queries";

const FILTERS = { open: { label: "Open" }, repeat: { label: "Repeat offenders" }, all: { label: "All records" } };

const GROUPS = ["Cables that need attention", "Switches and hosts", "Repairs", "Other cables"] as const;

function groupOf({ a, needsAttention, state }: Cable): (typeof GROUPS)[number] {
  if (a.port === 0) return "Switches and hosts";
  if (needsAttention) return "Cables that need attention";
  return ["inService", "suspect", "back"].includes(state) ? "Other cables" : "Repairs";
}

export function CablesPage() {
  const fabric = useFabric();
  const time = useTime();
  const [state, setState] = useOption("state", FILTERS, "open");
  const [text, setText] = useParameter("name");
  const name = text.trim() || undefined;
  const list = useCables(state, name);
  const { age, late } = useFreshness();
  const [shown, setShown] = useState<Cable>();
  return (
    <>
      <PageTitle title="Cables" marks={<Provenance of={fabric.provenance} />}>
        <input
          type="search"
          aria-label="Filter the cables"
          placeholder="Name, serial or ticket"
          defaultValue={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Choice label="Which cables" options={FILTERS} value={state} onChange={setState} />
        <a
          className="button primary"
          download
          href={urlOf("/api/v1/fabrics/{id}/cables.csv", {
            path: { id: fabric.id },
            query: { ...periodOf(time, "moment"), state, ...(name && { name }) },
          })}
        >
          <Download /> Download CSV for the technician
        </a>
      </PageTitle>
      {late && (
        <p className="banner bad" role="alert">
          No sweep has arrived for {duration(Math.floor(age))}, so this list may be out of date.
        </p>
      )}
      <Loaded what="the cables" query={list}>
        {({ total, cables }) => (
          <>
            {total > cables.length && (
              <p className="banner" role="status">
                These are the {count(cables.length)} most urgent of {count(total)}. The CSV has them all.
              </p>
            )}
            {total === 0 && <NoCables filtered={state !== "open" || name !== undefined} />}
            {GROUPS.map((title) => {
              const rows = cables.filter((cable) => groupOf(cable) === title);
              return (
                rows.length > 0 && (
                  <Panel key={title} title={title} className="cable-list" marks={<Badge>{count(rows.length)}</Badge>}>
                    <CableTable label={`List: ${title}`} cables={rows} onOpen={setShown} />
                  </Panel>
                )
              );
            })}
          </>
        )}
      </Loaded>
      {shown?.b && (
        <Dialog title={`${placeName(shown.a)} ↔ ${placeName(shown.b)}`} onClose={() => setShown(undefined)}>
          <CableLife port={shown.a} />
        </Dialog>
      )}
    </>
  );
}

function NoCables({ filtered }: { filtered: boolean }) {
  return (
    <section className="panel fill" aria-label="Bad cables">
      {filtered ? (
        <Notice title="No cable matches" />
      ) : (
        <Notice title="No bad cable found">
          Weir looks for cables that are slow, gone or moved and, where counters are read, for errors and flapping.
        </Notice>
      )}
    </section>
  );
}

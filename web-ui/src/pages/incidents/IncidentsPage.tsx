import "./incidents.css";
import { BellOff } from "lucide-react";
import { useState } from "react";
import { Choice, Loaded, Notice, PageTitle, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useOption, useParameter } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import { isRecording } from "../../time/timeline";
import { count, duration } from "../../units/format";
import { IncidentDetail } from "./IncidentDetail";
import { IncidentTimeline } from "./IncidentTimeline";
import { kindName, SEVERITIES } from "../../findings/kinds";
import { filtered, lasted, STATES, whereabouts } from "./listing";
import { MAX_INCIDENTS, useIncidents, type Incident } from "./queries";
import { Severity } from "../../findings/Severity";
import { SilenceDialog } from "./SilenceDialog";
import { Silences } from "./Silences";
import { Standing } from "./Standing";

const TABS = { incidents: { label: "Incidents" }, silences: { label: "Silences" } };

export function IncidentsPage() {
  const fabric = useFabric();
  const [tab, setTab] = useOption("tab", TABS, "incidents");
  const [silencing, setSilencing] = useState(false);
  return (
    <>
      <PageTitle title={TABS[tab].label} marks={<Provenance of={fabric.provenance} />}>
        {!isRecording(fabric) && (
          <>
            <Choice label="Show" options={TABS} value={tab} onChange={setTab} />
            <button onClick={() => setSilencing(true)}>
              <BellOff /> New silence…
            </button>
          </>
        )}
      </PageTitle>
      {tab === "silences" ? <Silences /> : <Incidents />}
      {silencing && <SilenceDialog onClose={() => setSilencing(false)} />}
    </>
  );
}

function Incidents() {
  const query = useIncidents();
  const [state, setState] = useOption("state", STATES, "all");
  const [severity, setSeverity] = useParameter("severity");
  const [kind, setKind] = useParameter("kind");
  const [address, setAddress] = useParameter("q");
  // The address changes a moment after a key is pressed, too late for an input's value.
  const [text, setText] = useState(address);
  const [chosen, choose] = useParameter("n");
  const all = query.data ?? [];
  const shown = filtered(all, { state, severity, kind, text });
  const kinds = [...new Set([kind, ...all.flatMap((incident) => incident.kinds)])].filter(Boolean).sort();
  return (
    <>
      <div className="row incident-filters">
        <Choice label="State" options={STATES} value={state} onChange={setState} />
        <select aria-label="Severity" value={severity} onChange={({ target }) => setSeverity(target.value)}>
          <option value="">Any severity</option>
          <option value="critical">Critical</option>
          <option value="warning">Warning</option>
        </select>
        <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
          <option value="">Any kind</option>
          {kinds.map((each) => (
            <option key={each} value={each}>
              {kindName(each)}
            </option>
          ))}
        </select>
        <input
          type="search"
          aria-label="Filter the incidents"
          placeholder="Switch, host, job or words"
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            setAddress(target.value);
          }}
        />
        {query.data && (
          <span className="muted" role="status">
            {count(shown.length)} of {all.length === MAX_INCIDENTS && "the first "}
            {count(all.length)} in this range
          </span>
        )}
      </div>
      <div className="incident-panes">
        <div className="stack">
          {shown.length > 0 && <IncidentTimeline incidents={shown} chosen={chosen} onChoose={choose} />}
          <section className="panel incident-list" aria-label="Incidents">
            <Loaded what="the incidents" query={query}>
              {() =>
                shown.length > 0 ? <List {...{ shown, chosen, choose }} /> : <Nothing filtered={all.length > 0} />
              }
            </Loaded>
          </section>
        </div>
        {chosen && <IncidentDetail number={chosen} onClose={() => choose("")} />}
      </div>
    </>
  );
}

function Nothing({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <Notice title="No incident matches these filters" />
  ) : (
    <Notice title="No incidents in this range">
      Congestion or a fault becomes an incident once it has lasted for several sweeps.
    </Notice>
  );
}

function List({ shown, chosen, choose }: { shown: Incident[]; chosen: string; choose: (number: string) => void }) {
  const step = Math.min(useFabric().intervalSeconds, 1);
  const columns: Column<Incident>[] = [
    {
      title: "Severity",
      cell: ({ severity }) => <Severity of={severity} />,
      order: ({ severity }) => -SEVERITIES[severity].rank,
    },
    {
      title: "Incident",
      cell: ({ number, kind }) => (
        <button className="incident-open" onClick={() => choose(String(number))}>
          <span className="muted">#{number}</span> {kindName(kind)}
        </button>
      ),
      order: ({ kind }) => kindName(kind),
    },
    { title: "Where", cell: whereabouts, order: whereabouts },
    { title: "State", cell: (incident) => <Standing of={incident} /> },
    { title: "Jobs", number: true, cell: ({ jobs }) => count(jobs.length), order: ({ jobs }) => jobs.length },
    {
      title: "Began",
      number: true,
      cell: ({ start }) => moment(nanos(start), step),
      order: ({ start }) => Number(nanos(start)),
    },
    { title: "Lasted", number: true, cell: (incident) => duration(lasted(incident)), order: lasted },
  ];
  return (
    <Table
      label="List of incidents"
      columns={columns}
      rows={shown}
      rowKey={({ number }) => number}
      isCurrent={({ number }) => String(number) === chosen}
      rowTestId="incident"
    />
  );
}

import { Badge, Figure, Loaded, Notice, PageTitle, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { kindName } from "../../findings/kinds";
import { Severity } from "../../findings/Severity";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import { count, UNKNOWN } from "../../units/format";
import {
  masterOf,
  ROLES,
  useManagerEvents,
  useManagers,
  type Manager,
  type ManagerEvent,
  type Managers,
} from "./managers";

const MANAGER_COLUMNS: Column<Manager>[] = [
  { title: "Node", cell: ({ name }) => name },
  { title: "State", cell: ({ role }) => <Badge tone={ROLES[role].tone}>{ROLES[role].label}</Badge> },
  { title: "Port GUID", cell: ({ portGuid }) => portGuid ?? UNKNOWN },
  { title: "LID", number: true, cell: ({ lid }) => lid ?? UNKNOWN },
  { title: "Priority", number: true, cell: ({ priority }) => priority ?? UNKNOWN },
  {
    title: "Activity count",
    number: true,
    cell: ({ activityCount }) => (activityCount == null ? UNKNOWN : count(activityCount)),
  },
];

const EVENT_COLUMNS: Column<ManagerEvent>[] = [
  { title: "From", cell: ({ start }) => moment(nanos(start)) },
  { title: "Until", cell: ({ end }) => (end ? moment(nanos(end)) : "") },
  { title: "Severity", cell: ({ severity }) => <Severity of={severity} /> },
  { title: "Kind", cell: ({ kind }) => kindName(kind) },
  { title: "What happened", cell: ({ sentence }) => sentence },
];

/** Who manages the subnet, how it routes, and what has happened to it. */
export function ManagerPage() {
  return (
    <>
      <PageTitle title="Subnet manager" marks={<Provenance of={useFabric().provenance} />} />
      <Loaded what="the subnet managers" query={useManagers()}>
        {(managers) => <Standing managers={managers} />}
      </Loaded>
      <Panel title="Failovers and other events">
        <Loaded what="the events" query={useManagerEvents()}>
          {(events) =>
            events.length > 0 ? (
              <Table
                label="Events"
                columns={EVENT_COLUMNS}
                rows={events}
                rowKey={({ kind, start }) => `${kind}-${start}`}
              />
            ) : (
              <Notice title="None was seen">Weir looks back a week, or over the chosen range.</Notice>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}

function engineNote({ inForce, configured, fellBackFrom }: Managers["engine"]) {
  if (fellBackFrom) return `fell back from ${fellBackFrom}`;
  if (configured.length > 0) return `configured: ${configured.join(",")}`;
  return inForce ? undefined : "shows only on the master's host";
}

function Standing({ managers: answer }: { managers: Managers }) {
  const { state, sentence, managers, countedAt, engine, aggregationNodes: sharp, faults } = answer;
  return (
    <>
      {faults.map((fault) => (
        <p key={fault.kind} className={fault.severity === "critical" ? "banner bad" : "banner"} role="status">
          {fault.sentence}
        </p>
      ))}
      <dl className="figures">
        <Figure label="Master" {...masterOf(answer)} warning={state === "noMaster" || state === "severalMasters"} />
        <Figure
          label="Routing engine"
          value={engine.inForce ?? "Unknown"}
          note={engineNote(engine)}
          warning={engine.fellBackFrom != null}
        />
        <Figure
          label="SHARP aggregation nodes"
          value={count(sharp.present)}
          note={sharp.gone > 0 ? `${count(sharp.gone)} gone` : undefined}
          warning={sharp.gone > 0}
        />
      </dl>
      <Panel
        title="Subnet managers"
        marks={countedAt && <span className="muted">Activity counted at {moment(nanos(countedAt))}</span>}
      >
        {state !== "oneMaster" && <p className="panel-body">{sentence}</p>}
        {managers.length > 0 && (
          <Table
            label="List of subnet managers"
            columns={MANAGER_COLUMNS}
            rows={managers}
            rowKey={({ portGuid, name }) => portGuid ?? name}
            rowTestId="manager"
          />
        )}
      </Panel>
    </>
  );
}

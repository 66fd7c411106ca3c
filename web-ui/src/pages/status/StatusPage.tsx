import "./status.css";
import { Badge, Loaded, PageTitle, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { bytes, count, counted, duration } from "../../units/format";
import { stageName, stateOf, troubled, usePipeline, type Stage, type Storage } from "./pipeline";

function lag({ lagSeconds }: Stage) {
  if (lagSeconds == null) return "–";
  return lagSeconds < 1 ? "under 1 s" : duration(Math.round(lagSeconds));
}

const COLUMNS: Column<Stage>[] = [
  { title: "Stage", cell: stageName },
  { title: "State", cell: (stage) => <Badge tone={stateOf(stage).tone}>{stateOf(stage).label}</Badge> },
  { title: "Behind by", number: true, cell: lag },
  {
    title: "Messages waiting",
    number: true,
    cell: ({ lagMessages }) => (lagMessages == null ? "–" : count(lagMessages)),
  },
  {
    title: "What is happening",
    cell: ({ summary, remedy }) => (
      <>
        {summary}
        {remedy && <strong>{remedy}</strong>}
      </>
    ),
  },
];

function headline(stages: Stage[]) {
  const names = troubled(stages).map(stageName);
  if (names.length > 0) return `Needs attention: ${names.join(", ")}`;
  return stages.every(({ state }) => state === "ok") ? "Every stage keeps up" : "Some stages are not measured yet";
}

function setAside(messages: number | null | undefined) {
  if (messages == null) return "Unknown until Kafka answers.";
  if (messages === 0) return "None. A message that is damaged, or that the database refuses, would be counted here.";
  return `${counted(messages, "message")} could not be stored. The writers' logs give each one's offset and cause.`;
}

function expired(messages: number | null | undefined) {
  if (messages == null) return "Unknown until Kafka answers.";
  if (messages === 0) return "None. A message that Kafka removes before it is stored would be counted here.";
  return `Kafka removed ${counted(messages, "message")} that had not been stored. Raise --kafka-budget, or add a writer.`;
}

function diskUse(storage: Storage | null | undefined) {
  if (storage == null) return "Not measured yet.";
  const { usedBytes, budgetBytes, rawBytes, oldestRaw } = storage;
  const reach = oldestRaw ? ` Those of monitored fabrics reach back to ${moment(nanos(oldestRaw), 60)}.` : "";
  return `Weir uses ${bytes(usedBytes)} of ${bytes(budgetBytes)}. Raw counters take ${bytes(rawBytes)}.${reach}`;
}

/** Weir's own health, in the order in which a sweep passes the stages. */
export function StatusPage() {
  return (
    <>
      <PageTitle title="Status of Weir" />
      <Loaded what="the status" query={usePipeline()}>
        {({ stages, setAsideMessages, expiredMessages, storage }) => (
          <>
            <Panel title={headline(stages)} className="stages">
              <Table label="Stages" columns={COLUMNS} rows={stages} rowKey={stageName} rowTestId="stage" />
            </Panel>
            <Panel title="Messages set aside">
              <p className="panel-body">{setAside(setAsideMessages)}</p>
            </Panel>
            <Panel title="Messages expired">
              <p className="panel-body">{expired(expiredMessages)}</p>
            </Panel>
            <Panel title="Disk budget">
              <p className="panel-body">{diskUse(storage)}</p>
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}

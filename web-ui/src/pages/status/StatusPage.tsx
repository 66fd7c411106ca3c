import "./status.css";
import { Badge, Loaded, PageTitle, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { count, counted, duration } from "../../units/format";
import { stageName, stateOf, troubled, usePipeline, type Stage } from "./pipeline";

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

/** Weir's own health, in the order in which a sweep passes the stages. */
export function StatusPage() {
  return (
    <>
      <PageTitle title="Status of Weir" />
      <Loaded what="the status" query={usePipeline()}>
        {({ stages, setAsideMessages }) => (
          <>
            <Panel title={headline(stages)} className="stages">
              <Table label="Stages" columns={COLUMNS} rows={stages} rowKey={stageName} rowTestId="stage" />
            </Panel>
            <Panel title="Messages set aside">
              <p className="panel-body">{setAside(setAsideMessages)}</p>
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}

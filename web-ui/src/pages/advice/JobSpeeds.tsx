import { Notice, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { JobName } from "../../shell/names";
import { useLatestDiagnosis, type Advice, type Status } from "./queries";
import { fromTo } from "./story";

type Job = Advice["after"]["jobs"][number];

/** Each job's speed before and after, those that gain most first. */
export function JobSpeeds({ status: { measured }, advice }: { status: Status; advice: Advice }) {
  const names = new Map(useLatestDiagnosis().data?.jobs.map(({ id, name }) => [id, name]));
  const before = new Map(advice.before?.jobs.map(({ id, speed }) => [id, speed]));
  const gain = ({ id, speed }: Job) => (speed ?? 0) - (before.get(id) ?? speed ?? 0);
  const rows = advice.after.jobs.toSorted((a, b) => gain(b) - gain(a) || (a.speed ?? 1) - (b.speed ?? 1));
  const columns: Column<Job>[] = [
    { title: "Job", cell: ({ id }) => (id ? <JobName id={id} name={names.get(id)} /> : "Traffic of no job") },
    { title: "Predicted", number: true, order: gain, cell: ({ id, speed }) => fromTo(before.get(id), speed) },
  ];
  if (measured) {
    const speed = (side: typeof measured.before, job: string) => {
      const held = side.jobs.find(({ id }) => id === job)?.heldShare;
      return held == null ? null : 1 - held;
    };
    columns.push({
      title: "Measured",
      number: true,
      cell: ({ id }) => fromTo(speed(measured.before, id), speed(measured.after, id)),
    });
  }
  return (
    <Panel title="Job speeds" testId="job-speeds" marks={<Provenance of="estimated" />}>
      {rows.length === 0 ? (
        <Notice title="No job's traffic is known" />
      ) : (
        <Table label="Each job's speed" rows={rows} rowKey={({ id }) => id} columns={columns} pageRows={10} />
      )}
    </Panel>
  );
}

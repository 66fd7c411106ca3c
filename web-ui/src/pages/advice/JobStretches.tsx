import { Notice, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { JobName } from "../../shell/names";
import { times } from "../../units/format";
import { useLatestDiagnosis, type Advice, type Status } from "./queries";
import { fromTo, stretchRange } from "./story";

type Job = Advice["after"]["jobs"][number];

/** Each job's stretch before and after, those that gain most first. */
export function JobStretches({ status: { measured }, advice }: { status: Status; advice: Advice }) {
  const names = new Map(useLatestDiagnosis().data?.jobs.map(({ id, name }) => [id, name]));
  const before = new Map(advice.before?.jobs.map((job) => [job.id, job]));
  const gain = (job: Job) => job.speed - (before.get(job.id) ?? job).speed;
  const rows = advice.after.jobs.toSorted((a, b) => gain(b) - gain(a) || a.speed - b.speed);
  const columns: Column<Job>[] = [
    { title: "Job", cell: ({ id }) => (id ? <JobName id={id} name={names.get(id)} /> : "Traffic of no job") },
    {
      title: "Before",
      number: true,
      cell: ({ id }) => {
        const job = before.get(id);
        return job ? stretchRange(job) : times(null);
      },
    },
    { title: "Predicted", number: true, order: gain, cell: stretchRange },
  ];
  if (measured) {
    const stretch = (side: typeof measured.before, job: string) => side.jobs.find(({ id }) => id === job)?.stretch;
    columns.push({
      title: "Measured",
      number: true,
      cell: ({ id }) => fromTo(stretch(measured.before, id), stretch(measured.after, id), times),
    });
  }
  return (
    <Panel title="Stretch of each job" testId="job-stretches" marks={<Provenance of="estimated" />}>
      {rows.length === 0 ? (
        <Notice title="No job's traffic is known" />
      ) : (
        <Table label="Each job's stretch" rows={rows} rowKey={({ id }) => id} columns={columns} pageRows={10} />
      )}
    </Panel>
  );
}

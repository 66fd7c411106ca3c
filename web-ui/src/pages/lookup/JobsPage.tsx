import { useDiagnosis } from "../../api/queries";
import type { Verdict } from "../../api/types";
import { Figure, Loaded, Notice, PageTitle, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useParameter } from "../../shell/address";
import { JobName } from "../../shell/names";
import { nanos, seconds } from "../../time/instant";
import { bandwidth, count, duration, significant, times, UNKNOWN } from "../../units/format";
import { AccountList } from "./AccountList";
import { Remark, VerdictBadge } from "./pieces";
import { rank, VERDICTS, worstFirst } from "./verdicts";

const COLUMNS: Column<Verdict>[] = [
  { title: "Job", cell: ({ id, name }) => <JobName {...{ id, name }} />, order: (job) => job.id },
  { title: "Verdict", cell: (job) => <VerdictBadge of={job} />, order: rank },
  { title: "Stretch", cell: (job) => times(job.stretch), order: (job) => job.stretch, number: true },
  {
    title: "GPU-hours lost, at most",
    cell: ({ mostGpuHoursLost: lost }) => (lost === null ? UNKNOWN : significant(lost)),
    order: (job) => job.mostGpuHoursLost,
    number: true,
  },
  { title: "Hosts", cell: (job) => count(job.hosts), order: (job) => job.hosts, number: true },
  { title: "Sending", cell: (job) => bandwidth(job.gbps), order: (job) => job.gbps, number: true },
  { title: "Why", cell: (job) => job.sentence },
];

export function JobsPage() {
  const [filter, setFilter] = useParameter("q");
  return (
    <>
      {" "}
      <PageTitle title="Is the network slowing my jobs?">
        <input
          type="search"
          aria-label="Filter the jobs"
          placeholder="Name, id, user or account"
          defaultValue={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      </PageTitle>
      <Loaded what="the jobs" query={useDiagnosis()}>
        {({ jobs, start, end }) =>
          jobs.length > 0 ? (
            <Jobs jobs={jobs} filter={filter} period={duration(seconds(nanos(end) - nanos(start)))} />
          ) : (
            <Notice title="Weir knows of no job at this time">
              Jobs come from the scheduler through a collector, or from a job list that is uploaded with the dumps.
            </Notice>
          )
        }
      </Loaded>
      <AccountList search={filter} />
    </>
  );
}

function Jobs({ jobs, filter, period }: { jobs: Verdict[]; filter: string; period: string }) {
  const wanted = filter.trim().toLowerCase();
  const rows = worstFirst(
    jobs.filter(({ id, name, user, account }) => `${name} ${id} ${user} ${account}`.toLowerCase().includes(wanted)),
  );
  return (
    <>
      <dl className="figures">
        {Object.entries(VERDICTS).map(([verdict, { label, tone }]) => {
          const number = jobs.filter((job) => job.verdict === verdict).length;
          const warning = number > 0 && (tone === "bad" || tone === "warning");
          return (
            <Figure key={verdict} {...{ label, warning }} value={count(number)} note={`of ${count(jobs.length)}`} />
          );
        })}
      </dl>
      <Panel title="At the time shown, worst first" marks={<Provenance of="estimated" />}>
        {rows.length === 0 ? (
          <Remark>No job matches “{filter}”.</Remark>
        ) : (
          <Table label="Jobs" columns={COLUMNS} rows={rows} rowKey={(job) => job.id} rowTestId="job" pageRows={10} />
        )}
        <Remark>
          Stretch is how many times longer a job's communication takes than on a free fabric. GPU-hours are for these{" "}
          {period}. A job loses fewer if it computes while it communicates, which Weir cannot see.
        </Remark>
      </Panel>
    </>
  );
}

import type { Link, Schema } from "../../api/types";
import { Choice, Loaded, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useOption } from "../../shell/address";
import { JobName, NodeName } from "../../shell/names";
import { count, counted, gbps } from "../../units/format";
import { Remark } from "./pieces";
import { useLinkUsers } from "./queries";

const LISTS = { jobs: { label: "Jobs" }, flows: { label: "Flows" } };
const PAGE_ROWS = 8;

const jobOf = ({ job }: { job: string | null }) => (job === null ? "No known job" : <JobName id={job} />);

const JOBS: Column<Schema<"LinkUserJson">>[] = [
  { title: "Job", cell: jobOf },
  { title: "Flows", cell: (user) => (user.gbps === null ? "runs on this host" : count(user.flows)), number: true },
  { title: "Traffic here", cell: (user) => gbps(user.gbps), number: true },
];

const FLOWS: Column<Schema<"FlowJson">>[] = [
  { title: "From", cell: ({ source }) => <NodeName node={{ ...source, kind: "adapter" }} /> },
  { title: "To", cell: ({ destination }) => <NodeName node={{ ...destination, kind: "adapter" }} /> },
  { title: "Job", cell: jobOf },
  { title: "Traffic here", cell: (flow) => gbps(flow.gbps), number: true },
];

export function LinkUsers({ link }: { link: Link }) {
  const [list, choose] = useOption("users", LISTS, "jobs");
  return (
    <Panel
      title="Who uses this direction"
      testId="link-users"
      marks={<Provenance of="estimated" />}
      actions={<Choice label="List" options={LISTS} value={list} onChange={choose} />}
    >
      <Loaded what="its users" query={useLinkUsers(link)}>
        {({ jobs, flows, flowCount, untracedJobs }) => (
          <>
            {list === "jobs" && jobs.length > 0 && (
              <Table label="Jobs" columns={JOBS} rows={jobs} rowKey={({ job }) => job ?? ""} pageRows={PAGE_ROWS} />
            )}
            {list === "flows" && flows.length > 0 && (
              <Table
                label="Flows"
                columns={FLOWS}
                rows={flows}
                rowKey={({ source, destination, job }) => `${portKey(source)} ${portKey(destination)} ${job}`}
                pageRows={PAGE_ROWS}
              />
            )}
            <Remark>
              {flowCount === 0 &&
                (link.utilization === null
                  ? "Without data counters, no flow can be estimated. "
                  : "No estimated flow takes this link. ")}
              {list === "flows" && flowCount > flows.length && `The largest of ${count(flowCount)} flows. `}
              {untracedJobs > 0 && `${counted(untracedJobs, "job")} whose flows are unknown may use it too.`}
            </Remark>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

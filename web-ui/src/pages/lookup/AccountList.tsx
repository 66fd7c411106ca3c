import { useDeferredValue } from "react";
import { Link } from "react-router";
import { Choice, Loaded, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useAddresses, useOption, useParameter } from "../../shell/address";
import { iso, SECOND } from "../../time/instant";
import { useTime } from "../../time/useTime";
import { count, percent, times, UNKNOWN } from "../../units/format";
import { lossRange, useAccounts, type Account } from "./accounts";
import { Remark, VerdictBadge, when } from "./pieces";

const ROWS = 100;
const MINUTE = 60n * SECOND;

const ORDERS = { loss: { label: "By loss" }, stretch: { label: "By stretch" }, start: { label: "Latest" } };
const SCOPES = { all: { label: "Any time" }, shown: { label: "Time shown" } };

function RunName({ of: { id, name, run } }: { of: Account }) {
  return (
    <Link to={useAddresses().view(`jobs/${encodeURIComponent(id)}`, { run })}>{name ? `${name} (${id})` : id}</Link>
  );
}

const COLUMNS: Column<Account>[] = [
  { title: "Job", cell: (job) => <RunName of={job} /> },
  { title: "User", cell: ({ user, account }) => [user, account && `(${account})`].join(" ") },
  { title: "Started", cell: ({ start }) => (start ? when(start) : UNKNOWN) },
  { title: "Ended", cell: ({ end }) => (end ? when(end) : "") },
  { title: "Verdict", cell: (job) => <VerdictBadge of={job} /> },
  { title: "Stretch", cell: (job) => times(job.stretch), number: true },
  { title: "GPU-hours lost", cell: (job) => lossRange(job.gpuHoursLost), number: true },
  { title: "GPUs", cell: ({ gpus }) => (gpus === null ? UNKNOWN : count(gpus)), number: true },
  { title: "Watched", cell: (job) => percent(job.watchedShare), number: true },
];

export function AccountTable({ label, accounts }: { label: string; accounts: Account[] }) {
  return (
    <Table
      label={label}
      columns={COLUMNS}
      rows={accounts}
      rowKey={(job) => job.run}
      rowTestId="account"
      pageRows={20}
    />
  );
}

/** Every run that Weir has an account of, also those whose sweeps are gone. */
export function AccountList({ search }: { search: string }) {
  const [sort, setSort] = useOption("sort", ORDERS, "loss");
  const [scope, setScope] = useOption("during", SCOPES, "all");
  const [user] = useParameter("user");
  const time = useTime();
  // Live, the range moves with every sweep, and would be a new question each time.
  const period =
    time.mode === "live" ? { from: iso(time.from - (time.from % MINUTE)) } : { from: iso(time.from), to: iso(time.to) };
  const q = useDeferredValue(search.trim()) || undefined;
  const query = useAccounts({ q, sort, limit: ROWS, user: user || undefined, ...(scope === "shown" && period) });
  return (
    <Panel
      title={user ? `Whole runs of ${user}` : "Whole runs, also those that have ended"}
      marks={<Provenance of="estimated" />}
      actions={
        <>
          <Choice label="Which runs" options={SCOPES} value={scope} onChange={setScope} />
          <Choice label="Order" options={ORDERS} value={sort} onChange={setSort} />
        </>
      }
    >
      <Loaded what="the accounts" query={query}>
        {({ jobs, total, complete, assumption }) => (
          <>
            {jobs.length > 0 && <AccountTable label="Accounts of jobs" accounts={jobs} />}
            <Remark>
              {jobs.length === 0 ? "No run matches." : `GPU-hours lost are a range. ${assumption}`}
              {jobs.length < total && ` These are the first ${count(jobs.length)} of ${count(total)} runs.`}
              {!complete && " Some stored sweeps are still to be gone through, so runs and losses may be missing."}
            </Remark>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

import { Link, useParams } from "react-router";
import { useDiagnosis } from "../../api/queries";
import type { Diagnosis, Schema, Verdict } from "../../api/types";
import { Badge, Figure, Loaded, PageTitle } from "../../design/parts";
import { portKey, useAddresses, useParameter } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { LinkName } from "../../shell/names";
import { earlier, later, nanos, seconds } from "../../time/instant";
import { useTime } from "../../time/useTime";
import { bandwidth, duration, percent, significant, times, UNKNOWN } from "../../units/format";
import { useAccount, type WholeAccount } from "./accounts";
import { AccountView } from "./AccountView";
import { JobHosts, JobLinks } from "./JobTables";
import { Answer, Missing, ShowOnMap, when } from "./pieces";
import { useJob } from "./queries";
import { RelatedIncidents } from "./RelatedIncidents";
import { TrafficCharts } from "./TrafficCharts";
import { Items, RootItem } from "./TroubleSummary";
import { VERDICTS } from "./verdicts";

type Job = Schema<"ScheduledJobJson">;

const PATTERNS: Record<Schema<"JobTrafficJson">["pattern"], string> = {
  ring: "Ring",
  reverseRing: "Reverse ring",
  twoWayRing: "Two-way ring",
  railAllToAll: "All-to-all by rail",
  allToAll: "All-to-all",
  storage: "To storage",
  everywhere: "To everyone",
  reorderedRing: "Ring, not in the order of its hosts",
  fitted: "Irregular",
};

const PEERS: Record<Verdict["outliers"][number]["against"], string> = {
  otherHosts: "the job's other hosts carry",
  otherRails: "its host's other rails carry",
  ownPast: "earlier it carried",
};

export function JobPage() {
  const id = useParams().job ?? "";
  const addresses = useAddresses();
  const [run] = useParameter("run");
  const account = useAccount(id, run);
  const listed = useJob(account.data && !id.includes("~") ? account.data.id : id);
  const job = account.data ?? listed.data;
  const verdict = useDiagnosis().data?.jobs.find((each) => each.id === listed.data?.id);
  if (!job) {
    const absent = (
      <Missing title={`There is no job “${id}”`}>Weir knows the jobs that the scheduler has listed.</Missing>
    );
    return (
      <Loaded<unknown> what="the job" query={account.data === null ? listed : account} absent={absent}>
        {() => null}
      </Loaded>
    );
  }
  const about = [
    account.data?.account && `account ${account.data.account}`,
    job.state.toLowerCase(),
    job.start && `started ${when(job.start)}`,
    job.end && `until ${when(job.end)}`,
  ].filter(Boolean);
  const marks = (
    <span className="muted">
      {job.user && (
        <>
          <Link to={addresses.view("jobs", { user: job.user })}>{job.user}</Link> ·{" "}
        </>
      )}
      {about.join(" · ")}
    </span>
  );
  return (
    <>
      <PageTitle title={`Job ${job.id} ${job.name}`} marks={marks}>
        {verdict && <ShowOnMap what={{ job: verdict.id }} />}
        {verdict?.verdict === "fabric" && (
          <Link className="button primary" to={addresses.view("advice", { ask: "1" })}>
            Ask for advice
          </Link>
        )}
      </PageTitle>
      <Loaded what="its account" query={account} absent={<></>}>
        {(whole) => <AccountView account={whole} />}
      </Loaded>
      <PageTitle title="At the time shown" />
      <Loaded what="the job" query={listed} absent={<NotRunning job={job} />}>
        {(found) => <JobView job={found} />}
      </Loaded>
    </>
  );
}

function JobView({ job }: { job: Job }) {
  const diagnosis = useDiagnosis();
  const verdict = diagnosis.data?.jobs.find(({ id }) => id === job.id);
  const traffic = diagnosis.data?.demand.jobs.find(({ id, trusted }) => id === job.id && trusted);
  return (
    <>
      <Loaded what="the verdict" query={diagnosis}>
        {(found) => (verdict ? <JobVerdict verdict={verdict} diagnosis={found} /> : <NotRunning job={job} />)}
      </Loaded>
      <dl className="figures">
        <Figure label="Stretch, estimated" value={times(verdict?.stretch)} />
        <Figure
          label="GPU-hours lost, at most"
          value={verdict?.mostGpuHoursLost == null ? UNKNOWN : significant(verdict.mostGpuHoursLost)}
          note={
            diagnosis.data
              ? `in ${duration(seconds(nanos(diagnosis.data.end) - nanos(diagnosis.data.start)))}`
              : undefined
          }
        />
        <Figure label="Sending" value={bandwidth(verdict?.gbps)} />

        <Figure label="Pattern, estimated" value={traffic ? PATTERNS[traffic.pattern] : UNKNOWN} />
      </dl>
      <div className="columns">
        <TrafficCharts of={{ kind: "job", key: job.id }} />
      </div>
      <div className="columns lookup-wide">
        <JobLinks id={job.id} />
        <JobHosts job={job} />
      </div>
      <RelatedIncidents job={job.id} />
    </>
  );
}

function JobVerdict({ verdict, diagnosis }: { verdict: Verdict; diagnosis: Diagnosis }) {
  const { tone, answer } = VERDICTS[verdict.verdict];
  const byKey = new Map(diagnosis.bottlenecks.map((root) => [portKey(root), root]));
  const items = [
    ...verdict.heldAt
      .flatMap((port) => byKey.get(portKey(port)) ?? [])
      .map((root) => <RootItem key={portKey(root)} root={root} badge={<Badge tone="bad">Held at</Badge>} />),
    ...diagnosis.faults
      .filter(({ jobs }) => jobs.includes(verdict.id))
      .map((fault) => (
        <li key={`${fault.kind} ${portKey(fault)}`}>
          <Badge tone="warning">Fault</Badge>
          <span>
            {fault.cause}
            {fault.peer && (
              <span className="lookup-leads">
                <LinkName end={fault} peer={fault.peer} />
              </span>
            )}
          </span>
        </li>
      )),
    ...verdict.outliers.map(({ adapter, against, ...rates }) => (
      <li key={`${against} ${portKey(adapter)}`}>
        <Badge tone="warning">Laggard</Badge>
        <span>
          <LinkName end={adapter} /> carries {bandwidth(rates.gbps)}, where {PEERS[against]}{" "}
          {bandwidth(rates.usualGbps)}.
        </span>
      </li>
    )),
  ];
  return (
    <Answer tone={tone} title={answer}>
      <p>{verdict.sentence}</p>
      <Items items={items} />
      {verdict.stretch !== null && (
        <p className="muted">
          Stretch is how many times longer its communication takes than on a free fabric. Its adapters were busy{" "}
          {percent(verdict.communicatingShare)} of the time. Weir cannot see how much of a step waits for them, so it
          gives only the most that the job can have lost.
        </p>
      )}
    </Answer>
  );
}

function NotRunning({ job: { start, end, hosts } }: { job: Job | WholeAccount }) {
  const time = useTime();
  const { firstSweep, lastSweep } = useFabric();
  const from = start ? later(nanos(start), nanos(firstSweep)) : time.from;
  const to = end ? earlier(nanos(end), nanos(lastSweep)) : nanos(lastSweep);
  if (hosts.length === 0) return <Answer tone="plain" title="This job has no hosts yet." />;
  return (
    <Answer tone="plain" title="This job was not running at the time shown.">
      {from < to && (
        <p>
          <button onClick={() => time.show({ from, to })}>Judge the time when it ran</button>
        </p>
      )}
    </Answer>
  );
}

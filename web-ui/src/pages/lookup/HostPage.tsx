import { Navigate, useParams } from "react-router";
import { useDiagnosis } from "../../api/queries";
import type { FabricNode, Schema } from "../../api/types";
import { Figure, Loaded, PageTitle, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { JobName } from "../../shell/names";
import { bandwidth, count, nodeName, percent, UNKNOWN } from "../../units/format";
import { HostFitness } from "../hosts/HostFitness";
import { useHostCheck } from "../hosts/queries";
import { Missing, Remark, ShowOnMap, VerdictBadge, when } from "./pieces";
import { PortTable } from "./PortTable";
import { useHost, useHostJobs } from "./queries";
import { RelatedIncidents } from "./RelatedIncidents";
import { TrafficCharts } from "./TrafficCharts";
import { carried, concerning, highestStall, isMeasured, readGuid, type Cabled } from "./troubles";
import { TroubleSummary } from "./TroubleSummary";

type Rail = Cabled & { rail: number; adapter: FabricNode };

const RAILS: Column<Rail>[] = [
  { title: "Rail", cell: ({ rail }) => rail },
  {
    title: "Adapter",
    cell: ({ adapter }) => (
      <>
        {nodeName(adapter)}
        <br />
        <code className="muted">{adapter.guid}</code>
      </>
    ),
  },
  { title: "LID", cell: ({ adapter }) => adapter.lid ?? UNKNOWN, number: true },
];

export function HostPage() {
  const text = useParams().host ?? "";
  // A name such as c001 is no GUID.
  const guid = /^0x|^.{16}$/i.test(text) && readGuid(text);
  return guid ? <HostAt guid={guid} /> : <HostNamed name={text} />;
}

function HostNamed({ name }: { name: string }) {
  const absent = <Missing title={`There is no host “${name}”`}>It is not in this fabric at this time.</Missing>;
  return (
    <Loaded what="the host" query={useHostCheck(name)} absent={absent}>
      {({ host, fabrics }) =>
        fabrics[0]?.adapter ? (
          <HostAt guid={fabrics[0].adapter} />
        ) : (
          <>
            <PageTitle title={`Host ${host}`} />
            <HostFitness name={name} />
          </>
        )
      }
    </Loaded>
  );
}

function HostAt({ guid }: { guid: string }) {
  const addresses = useAddresses();
  const absent = (
    <>
      <Missing title={`There is no adapter ${guid}`}>It is not in this fabric at this time.</Missing>
      <RelatedIncidents concerns={concerning([], [guid])} />
    </>
  );
  return (
    <Loaded what="the host" query={useHost(guid)} absent={absent}>
      {(host) =>
        host.adapters[0]?.node.kind === "switch" ? (
          <Navigate replace to={addresses.switch(guid)} />
        ) : (
          <Host {...host} guid={guid} />
        )
      }
    </Loaded>
  );
}

function Host({ guid, name, adapters }: Schema<"HostJson"> & { guid: string }) {
  const rails = adapters.flatMap(({ node, ports }, rail) => ports.map((port) => ({ ...port, rail, adapter: node })));
  const nodes = adapters.map(({ node }) => node);
  const concerns = concerning(
    rails,
    nodes.map((node) => node.guid),
  );
  const cable = rails.find(({ adapter }) => adapter.guid === guid);
  return (
    <>
      <PageTitle title={name === null ? nodeName(nodes[0]!) : `Host ${name}`}>
        {cable && <ShowOnMap what={{ link: portKey(cable.sending) }} />}
      </PageTitle>
      {name !== null && <HostFitness name={name} />}
      <TroubleSummary noun="host" concerns={concerns} measured={isMeasured(rails)} />
      <dl className="figures">
        <Figure label="Adapters" value={count(adapters.length)} />
        <Figure label="Sending" value={bandwidth(carried(rails.map((rail) => rail.sending)))} />
        <Figure label="Receiving" value={bandwidth(carried(rails.map((rail) => rail.receiving)))} />
        <Figure label="Highest stall, either way" value={percent(highestStall(rails))} />
      </dl>
      <div className="columns">
        <TrafficCharts of={{ kind: "host", key: guid }} />
      </div>
      <Panel title="Adapters and rails">
        <PortTable label="The adapters of the host" rows={rails} leading={RAILS} />
      </Panel>
      <HostJobs guid={guid} />
      <RelatedIncidents concerns={concerns} />
    </>
  );
}

function HostJobs({ guid }: { guid: string }) {
  const verdicts = useDiagnosis().data?.jobs;
  const columns: Column<Schema<"ScheduledJobJson">>[] = [
    { title: "Job", cell: (job) => <JobName id={job.id} name={job.name} /> },
    {
      title: "Verdict",
      cell: ({ id }) => {
        const verdict = verdicts?.find((each) => each.id === id);
        return verdict ? <VerdictBadge of={verdict} /> : verdicts && <span className="muted">Not running</span>;
      },
    },
    { title: "User", cell: ({ user }) => user || UNKNOWN },
    { title: "Hosts", cell: ({ hosts }) => count(hosts.length), number: true },
    { title: "Started", cell: ({ start }) => (start ? when(start) : UNKNOWN), number: true },
  ];
  return (
    <Panel title="Jobs">
      <Loaded what="the jobs" query={useHostJobs(guid)}>
        {(rows) =>
          rows.length === 0 ? (
            <Remark>Weir knows of no job on this host in this range of time.</Remark>
          ) : (
            <Table label="The jobs of the host" {...{ columns, rows }} rowKey={(job) => job.id} pageRows={10} />
          )
        }
      </Loaded>
    </Panel>
  );
}

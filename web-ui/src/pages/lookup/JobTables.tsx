import { useMemo } from "react";
import { Link } from "react-router";
import type { Link as Direction, Schema } from "../../api/types";
import { Loaded, Meter, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { LinkName } from "../../shell/names";
import { gbps } from "../../units/format";
import { Remark } from "./pieces";
import { useJobLoads } from "./queries";
import { carried, highest } from "./troubles";

type JobLink = Schema<"JobLinkJson">;

const PAGE_ROWS = 10;

const LINKS: Column<JobLink>[] = [
  { title: "Link", cell: ({ link }) => <LinkName end={link} peer={link.peer} /> },
  { title: "This job", cell: (row) => gbps(row.jobGbps), order: (row) => row.jobGbps, number: true },
  {
    title: "Utilization",
    cell: ({ link }) => <Meter value={link.utilization} />,
    order: ({ link }) => link.utilization,
    number: true,
  },
  { title: "Stall", cell: ({ link }) => <Meter value={link.stall} />, order: ({ link }) => link.stall, number: true },
];

export function JobLinks({ id }: { id: string }) {
  const loads = useJobLoads(id);
  const rows = useMemo(
    () => loads.data?.toSorted((a, b) => (b.link.utilization ?? -1) - (a.link.utilization ?? -1)) ?? [],
    [loads.data],
  );
  return (
    <Panel title="Links on its paths, busiest first" marks={<Provenance of="estimated" />}>
      <Loaded what="its links" query={loads} absent={<Remark>It was not running at the time shown.</Remark>}>
        {() => (
          <>
            <Table label="The links of the job" columns={LINKS} rows={rows} rowKey={portKey} pageRows={PAGE_ROWS} />
            {rows.every(({ jobGbps }) => jobGbps === null) && (
              <Remark>Its flows could not be estimated, so only the cables of its hosts are listed.</Remark>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function JobHosts({ job }: { job: Schema<"ScheduledJobJson"> }) {
  const addresses = useAddresses();
  const loads = useJobLoads(job.id).data;
  const rows = useMemo(() => {
    const byNode = new Map<string, Direction[]>();
    loads?.forEach(({ guid, link }) => byNode.set(guid, [...(byNode.get(guid) ?? []), link]));
    return job.hosts
      .map((host) => {
        const links = host.adapters.flatMap((guid) => byNode.get(guid) ?? []);
        return { ...host, sent: carried(links), stall: highest(links.map((link) => link.stall)) };
      })
      .sort((a, b) => (b.stall ?? -1) - (a.stall ?? -1));
  }, [job, loads]);
  const columns: Column<(typeof rows)[number]>[] = [
    {
      title: "Host",
      cell: ({ name, adapters: [first] }) => (first ? <Link to={addresses.host(first)}>{name}</Link> : name),
      order: ({ name }) => name,
    },
    { title: "Adapters", cell: ({ adapters }) => adapters.length || "none found", number: true },
    { title: "Sending", cell: ({ sent }) => gbps(sent), order: ({ sent }) => sent, number: true },
    { title: "Highest stall", cell: ({ stall }) => <Meter value={stall} />, order: ({ stall }) => stall, number: true },
  ];
  return (
    <Panel title="Hosts, longest waiting first">
      <Table label="The hosts of the job" {...{ columns, rows }} rowKey={({ name }) => name} pageRows={PAGE_ROWS} />
    </Panel>
  );
}

import { useState } from "react";
import { Link, useNavigate } from "react-router";
import type { Schema } from "../../api/types";
import { Figure, Loaded, PageTitle, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useAddresses } from "../../shell/address";
import { count, UNKNOWN } from "../../units/format";
import { Remark } from "../lookup/pieces";
import { useHostLists } from "./queries";

const LISTS = [
  { key: "drain", title: "To drain", remark: "Running jobs go on, and no new one should start on these." },
  {
    key: "unproven",
    title: "Not proven sound yet",
    remark: "Their trouble no longer shows, which proves little without load. Leave them as they are.",
  },
  {
    key: "resume",
    title: "May resume",
    remark: "Weir has nothing against these any more. See in Slurm that nobody drained them for another reason.",
  },
  { key: "unknown", title: "Cannot tell", remark: "Weir neither drains nor resumes these." },
] as const;

export function HostsPage() {
  const addresses = useAddresses();
  const navigate = useNavigate();
  const [name, setName] = useState("");
  return (
    <>
      <PageTitle title="Which hosts should take no job?">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (name.trim()) void navigate(addresses.host(name.trim()));
          }}
        >
          <input
            type="search"
            aria-label="Look up a host by its name"
            placeholder="A host's name, then Enter"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </form>
      </PageTitle>
      <Loaded what="the hosts" query={useHostLists()}>
        {(lists) => <Lists {...lists} />}
      </Loaded>
    </>
  );
}

function Lists(lists: Schema<"HostListsJson">) {
  const addresses = useAddresses();
  const columns: Column<Schema<"ListedHostJson">>[] = [
    { title: "Host", cell: ({ host }) => <Link to={addresses.host(host)}>{host}</Link> },
    { title: "State in Slurm", cell: ({ state }) => state ?? UNKNOWN },
    { title: "Why", cell: ({ reason }) => reason },
  ];
  const filled = LISTS.filter(({ key }) => lists[key].length > 0);
  return (
    <>
      {lists.notes.map((note) => (
        <p key={note} className="banner" role="status">
          {note}
        </p>
      ))}
      <dl className="figures">
        {LISTS.map(({ key, title }) => (
          <Figure
            key={key}
            label={title}
            value={lists.current ? count(lists[key].length) : UNKNOWN}
            warning={key === "drain" && lists.drain.length > 0}
          />
        ))}
      </dl>
      {filled.map(({ key, title, remark }) => (
        <Panel key={key} title={title}>
          <Table label={title} columns={columns} rows={lists[key]} rowKey={({ host }) => host} rowTestId={key} />
          <Remark>{remark}</Remark>
        </Panel>
      ))}
      {filled.length === 0 && lists.current && (
        <Remark>Weir knows of no host that has trouble with its cables, adapters or leaves.</Remark>
      )}
    </>
  );
}

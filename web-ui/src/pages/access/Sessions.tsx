import type { Schema } from "../../api/types";
import { Loaded, Notice, Panel, Refusal } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { useEndSessions, useSessions } from "./queries";

export function Sessions() {
  const sessions = useSessions();
  const end = useEndSessions();
  const columns: Column<Schema<"LoginJson">>[] = [
    { title: "Name", cell: ({ name }) => name, order: ({ name }) => name },
    { title: "Role", cell: ({ role }) => role },
    { title: "Expires", cell: ({ expires }) => expires && moment(nanos(expires), 60) },
    {
      title: "Action",
      number: true,
      cell: ({ name }) => (
        <button aria-label={`End the sessions of ${name}`} onClick={() => end.mutate(name)}>
          End
        </button>
      ),
    },
  ];
  return (
    <Panel title="Single-sign-on sessions">
      <Refusal of={end} />
      <Loaded what="the sessions" query={sessions}>
        {(rows) =>
          rows.length === 0 ? (
            <Notice title="No sessions" />
          ) : (
            <Table
              label="List of sessions"
              {...{ columns, rows }}
              rowKey={(row) => row.name + row.expires}
              pageRows={10}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}

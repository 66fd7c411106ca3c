import { Badge, Loaded, Notice, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { useAudit, type AuditEntry } from "./queries";

const VIA: Record<AuditEntry["via"], string> = {
  loopback: "local account",
  token: "token",
  oidc: "single sign-on",
  command: "command line",
};

function Outcome({ of: { status, via, detail } }: { of: AuditEntry }) {
  if (via === "command") return detail ? <Badge tone="good">Done</Badge> : <Badge tone="warning">Failed</Badge>;
  if (status === null) return <Badge>No answer recorded</Badge>;
  if (status < 400) return <Badge tone="good">Done</Badge>;
  return status === 403 ? <Badge tone="bad">Denied</Badge> : <Badge tone="warning">Failed ({status})</Badge>;
}

const COLUMNS: Column<AuditEntry>[] = [
  { title: "When", cell: ({ at }) => moment(nanos(at)), order: ({ id }) => id },
  { title: "Who", cell: ({ name }) => name, order: ({ name }) => name },
  { title: "As", cell: ({ role, via }) => `${role}, ${VIA[via]}` },
  { title: "From", cell: ({ address }) => address },
  { title: "What", cell: ({ action }) => <code>{action}</code> },
  { title: "Detail", cell: ({ detail }) => detail },
  { title: "Outcome", cell: (entry) => <Outcome of={entry} /> },
];

export function AuditLog() {
  const audit = useAudit();
  const older = audit.hasNextPage && <button onClick={() => void audit.fetchNextPage()}>Load older entries</button>;
  return (
    <Panel title="Audit log" className="fill" actions={older}>
      <Loaded what="the audit log" query={audit}>
        {(rows) =>
          rows.length === 0 ? (
            <Notice title="Nobody has changed anything yet" />
          ) : (
            <Table label="Changes" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} rowTestId="change" />
          )
        }
      </Loaded>
    </Panel>
  );
}

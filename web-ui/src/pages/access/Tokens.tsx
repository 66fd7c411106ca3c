import { useState } from "react";
import { ROLES, useSession, type Role } from "../../api/session";
import { Command } from "../../design/Command";
import { Dialog } from "../../design/Dialog";
import { Badge, Loaded, Notice, Panel, Refusal } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { useCreateToken, useRevokeToken, useTokens, type Token } from "./queries";

const DAYS = { "1 day": 1, "30 days": 30, "90 days": 90, "1 year": 365, "Until revoked": 0 };
const DAY_MS = 86_400_000;
const POWERS: Record<Role, string> = {
  viewer: "reads everything",
  operator: "also changes and starts things",
  admin: "also manages tokens and deletes fabrics",
};

export function Tokens() {
  const tokens = useTokens();
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<string>();
  const expiry = ({ expires }: Token) => {
    if (!expires) return "Never";
    return Date.parse(expires) <= tokens.dataUpdatedAt ? <Badge>Expired</Badge> : moment(nanos(expires), 60);
  };
  const columns: Column<Token>[] = [
    { title: "Name", cell: ({ name }) => name, order: ({ name }) => name },
    { title: "Role", cell: ({ role }) => role, order: ({ role }) => ROLES.indexOf(role) },
    { title: "Created", cell: ({ created }) => moment(nanos(created), 60), order: ({ created }) => created },
    { title: "By", cell: ({ createdBy }) => createdBy },
    { title: "Expires", cell: expiry, order: ({ expires }) => expires },
    {
      title: "Action",
      number: true,
      cell: ({ name }) => (
        <button aria-label={`Revoke ${name}`} onClick={() => setRevoking(name)}>
          Revoke
        </button>
      ),
    },
  ];
  return (
    <Panel title="Tokens" actions={<button onClick={() => setCreating(true)}>New token</button>}>
      <Loaded what="the tokens" query={tokens}>
        {(rows) =>
          rows.length === 0 ? (
            <Notice title="No tokens">Make one for each person, script or wall screen.</Notice>
          ) : (
            <Table label="List of tokens" {...{ columns, rows }} rowKey={({ name }) => name} pageRows={10} />
          )
        }
      </Loaded>
      {creating && <NewToken onClose={() => setCreating(false)} />}
      {revoking && <Revocation name={revoking} onClose={() => setRevoking(undefined)} />}
    </Panel>
  );
}

function NewToken({ onClose }: { onClose: () => void }) {
  const create = useCreateToken();
  const [form, setForm] = useState({ name: "", role: "viewer", days: "90" });
  const field = (name: keyof typeof form) => ({
    value: form[name],
    onChange: ({ target }: { target: { value: string } }) => setForm({ ...form, [name]: target.value }),
  });

  function submit() {
    const expires = form.days === "0" ? null : new Date(Date.now() + Number(form.days) * DAY_MS).toISOString();
    create.mutate({ name: form.name, role: form.role as Role, expires });
  }

  return (
    <Dialog title="New token" onClose={onClose}>
      {create.data ? (
        <div className="form">
          <p role="status">Copy the token for {create.data.token.name} now. Weir cannot show it again.</p>
          <Command text={create.data.secret} />
        </div>
      ) : (
        <form
          className="form"
          onSubmit={(event) => {
            event.preventDefault();
            submit();
          }}
        >
          <label>
            Name
            <input required placeholder="alice, prometheus, wall-screen" {...field("name")} />
          </label>
          <label>
            Role
            <select {...field("role")}>
              {ROLES.map((role) => (
                <option key={role} value={role}>
                  {role}: {POWERS[role]}
                </option>
              ))}
            </select>
          </label>
          <label>
            Lasts
            <select {...field("days")}>
              {Object.entries(DAYS).map(([label, days]) => (
                <option key={days} value={days}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          <Refusal of={create} />
          <button className="primary" disabled={create.isPending}>
            Create token
          </button>
        </form>
      )}
    </Dialog>
  );
}

function Revocation({ name, onClose }: { name: string; onClose: () => void }) {
  const revoke = useRevokeToken();
  const login = useSession().data?.login;
  return (
    <Dialog title={`Revoke ${name}?`} onClose={onClose}>
      <div className="form">
        <p>
          It stops working at once, and every browser that logged in with it is logged out
          {login?.via === "token" && login.name === name ? ", including this one." : "."}
        </p>
        <Refusal of={revoke} />
        <button
          className="primary"
          disabled={revoke.isPending}
          onClick={() => revoke.mutate(name, { onSuccess: onClose })}
        >
          Revoke the token
        </button>
      </div>
    </Dialog>
  );
}

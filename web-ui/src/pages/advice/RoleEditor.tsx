import { ArrowUp, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Badge, Loaded, Panel, Refusal } from "../../design/parts";
import { Table } from "../../design/Table";
import { counted } from "../../units/format";
import { usePreview, useRoles, useSaveRoles, type Roles } from "./roleQueries";

/** A rule as it is typed. */
interface Row {
  key: number;
  pattern: string;
  role: string;
  weight: string;
}

export function RoleEditor() {
  return (
    <Loaded what="the roles" query={useRoles()}>
      {(saved) => <Editor saved={saved} />}
    </Loaded>
  );
}

function Editor({ saved }: { saved: Roles }) {
  const [edited, edit] = useState<Row[]>();
  const rows =
    edited ?? saved.rules.map(({ pattern, role, weight }, key) => ({ key, pattern, role, weight: `${weight}` }));
  const rules = rows.map(({ pattern, role, weight }) => ({ pattern, role, weight: weight ? Number(weight) : null }));
  // A rule is matched as soon as it has a pattern. The others stand in as rules that match no name.
  const preview = usePreview(rules.map(({ pattern }) => ({ pattern: pattern.trim() || "\0", role: "any" })));
  const save = useSaveRoles();
  const store = (next: typeof rules | null) => save.mutate(next, { onSuccess: () => edit(undefined) });
  const add = () => {
    const key = Math.max(-1, ...rows.map((row) => row.key)) + 1;
    edit([...rows, { key, pattern: "", role: "", weight: "1" }]);
  };

  const field = (name: "pattern" | "role" | "weight", title: string, attributes: object) => ({
    title,
    cell: (row: Row) => (
      <input
        required
        aria-label={`${title} of rule ${rows.indexOf(row) + 1}`}
        value={row[name]}
        onChange={({ target }) => edit(rows.with(rows.indexOf(row), { ...row, [name]: target.value }))}
        {...attributes}
      />
    ),
  });

  function controls(row: Row) {
    const place = rows.indexOf(row);
    return (
      <>
        <button
          type="button"
          className="icon"
          aria-label={`Move rule ${place + 1} up`}
          title="Move up"
          disabled={place === 0}
          onClick={() => edit(rows.toSpliced(place - 1, 2, row, rows[place - 1]!))}
        >
          <ArrowUp />
        </button>{" "}
        <button
          type="button"
          className="icon"
          aria-label={`Remove rule ${place + 1}`}
          title="Remove"
          onClick={() => edit(rows.toSpliced(place, 1))}
        >
          <Trash2 />
        </button>
      </>
    );
  }

  const origin = saved.own ? "Saved for this fabric" : saved.rules.length > 0 ? "From --roles" : "None set";
  return (
    <Panel
      title="Host roles"
      testId="roles"
      marks={edited ? <Badge tone="warning">Not saved</Badge> : <Badge>{origin}</Badge>}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          store(rules);
        }}
      >
        <p className="panel-body muted">
          Roles tell the next route advice how much traffic to expect of each kind of host. The first pattern that
          matches an adapter's name, or its first word, holds. Patterns take <code>*</code>, <code>?</code> and{" "}
          <code>[a-f]</code>. A host of weight 0.5 is expected to send half as much as one of weight 1. Where counters
          show what a host receives, they count instead.
        </p>
        {rows.length > 0 && (
          <Table
            label="Rules, in the order in which they are tried"
            rows={rows}
            rowKey={({ key }) => key}
            pageRows={rows.length}
            columns={[
              field("pattern", "Pattern", { spellCheck: false }),
              field("role", "Role", {}),
              field("weight", "Weight", { type: "number", min: 0, step: "any", className: "advice-number" }),
              { title: "Matches", cell: (row) => <Matches of={preview.data?.rules[rows.indexOf(row)]?.matched} /> },
              { title: "Order", number: true, cell: controls },
            ]}
          />
        )}
        <div className="panel-body form advice-role-actions">
          {preview.data && preview.data.unmatched.adapters > 0 && (
            <p>
              Without a role, and so of weight 1: <Matches of={preview.data.unmatched} />
            </p>
          )}
          <Refusal of={preview.error ? preview : save} />
          <div className="row">
            <button type="button" onClick={add}>
              <Plus /> Add a rule
            </button>
            <button className="primary" disabled={!edited || save.isPending}>
              Save
            </button>
            {edited && (
              <button
                type="button"
                onClick={() => {
                  edit(undefined);
                  save.reset();
                }}
              >
                Discard the changes
              </button>
            )}
            {saved.own && (
              <button type="button" disabled={save.isPending} onClick={() => store(null)}>
                Go back to the default
              </button>
            )}
          </div>
        </div>
      </form>
    </Panel>
  );
}

function Matches({ of }: { of: Roles["unmatched"] | undefined }) {
  if (!of) return null;
  if (of.adapters === 0) return <Badge tone="warning">No host</Badge>;
  return (
    <>
      {counted(of.hosts, "host")}, {counted(of.adapters, "adapter")}{" "}
      <span className="muted">
        ({of.examples.join(", ")}
        {of.adapters > of.examples.length && ", …"})
      </span>
    </>
  );
}

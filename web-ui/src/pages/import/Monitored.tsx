import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useFabrics } from "../../api/queries";
import { useHasRole } from "../../api/session";
import { Panel } from "../../design/parts";
import { Table } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { ConfirmDelete } from "./ConfirmDelete";

/** The fabrics that collectors send, for an admin who wants one gone. */
export function Monitored() {
  const fabrics = useFabrics().data?.filter(({ replay }) => !replay) ?? [];
  const [doomed, setDoomed] = useState<string>();
  if (!useHasRole("admin") || fabrics.length === 0) return null;
  return (
    <Panel title="Monitored fabrics">
      <Table
        label="Monitored fabrics"
        rows={fabrics}
        rowKey={({ id }) => id}
        rowTestId="monitored"
        columns={[
          { title: "Fabric", cell: ({ id }) => id },
          { title: "Last sweep", cell: ({ lastSweep }) => moment(nanos(lastSweep), 1) },
          {
            title: "Actions",
            number: true,
            cell: ({ id }) => (
              <button onClick={() => setDoomed(id)}>
                <Trash2 /> Delete
              </button>
            ),
          },
        ]}
      />
      {doomed && (
        <ConfirmDelete fabric={doomed} onClose={() => setDoomed(undefined)}>
          <p>
            Its history, incidents, advice and settings go, and its open alerts are resolved. This cannot be undone.
          </p>
          <p>Stop its collectors first. One that goes on brings it back as a new fabric.</p>
        </ConfirmDelete>
      )}
    </Panel>
  );
}

import { Link } from "react-router";
import { Badge, Loaded, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useAddresses } from "../../shell/address";
import { count } from "../../units/format";
import { useIncidentOnMap } from "../incidents/onMap";
import { MAX_INCIDENTS, useIncidents, type Incident } from "../incidents/queries";
import { Remark, when } from "./pieces";
import type { Concerns } from "./troubles";

export function RelatedIncidents({ job, concerns = () => true }: { job?: string; concerns?: Concerns }) {
  const addresses = useAddresses();
  const onMap = useIncidentOnMap();
  const columns: Column<Incident>[] = [
    {
      title: "Incident",
      cell: (incident) => <Link to={addresses.view("map", onMap(incident))}>#{incident.number}</Link>,
    },
    {
      title: "State",
      cell: ({ end, severity }) =>
        end ? (
          <Badge>Ended {when(end)}</Badge>
        ) : (
          <Badge tone={severity === "critical" ? "bad" : "warning"}>Open, {severity}</Badge>
        ),
    },
    { title: "Began", cell: ({ start }) => when(start), number: true },
    { title: "What happened", cell: ({ sentence }) => sentence },
  ];
  return (
    <Panel title="Incidents" actions={<Link to={addresses.view("incidents")}>All incidents</Link>}>
      <Loaded what="the incidents" query={useIncidents(job)}>
        {(all) => {
          const rows = all.filter(({ places }) => places.some(concerns));
          return (
            <>
              {rows.length > 0 && (
                <Table label="Related incidents" {...{ columns, rows }} rowKey={(row) => row.number} pageRows={10} />
              )}
              <Remark>
                {all.length === MAX_INCIDENTS
                  ? `Only the fabric's newest ${count(all.length)} were searched. Narrow the range for others.`
                  : rows.length === 0 && "None in this range of time."}
              </Remark>
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}

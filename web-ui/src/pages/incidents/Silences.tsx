import { useTopology } from "../../api/queries";
import { Badge, Loaded, Notice, Refusal } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { moment, nanos } from "../../time/instant";
import { useDeleteSilence, useSilences, type Silence } from "./queries";
import { scopeOf } from "./scope";

export function Silences() {
  const silences = useSilences();
  const remove = useDeleteSilence();
  const nodes = useTopology().data?.nodes ?? [];
  const now = silences.dataUpdatedAt;
  const columns: Column<Silence>[] = [
    {
      title: "State",
      cell: ({ start, end }) =>
        Date.parse(end) <= now ? (
          <Badge>Over</Badge>
        ) : (
          <Badge tone="accent">{Date.parse(start) > now ? "Planned" : "In force"}</Badge>
        ),
    },
    { title: "Covers", cell: (silence) => scopeOf(silence, nodes) },
    { title: "Reason", cell: ({ comment }) => comment },
    { title: "By", cell: ({ by }) => by },
    { title: "From", cell: ({ start }) => moment(nanos(start), 60), order: ({ start }) => Date.parse(start) },
    { title: "Until", cell: ({ end }) => moment(nanos(end), 60), order: ({ end }) => Date.parse(end) },
    {
      title: "Action",
      number: true,
      cell: ({ id, comment }) => (
        <button
          aria-label={`Delete the silence: ${comment}`}
          disabled={remove.isPending}
          onClick={() => remove.mutate(id)}
        >
          Delete
        </button>
      ),
    },
  ];
  return (
    <section className="panel fill" aria-label="Silences">
      <Refusal of={remove} />
      <Loaded what="the silences" query={silences}>
        {(rows) =>
          rows.length === 0 ? (
            <Notice title="No silences">Before planned work, add one so that nobody is alerted.</Notice>
          ) : (
            <Table label="List of silences" {...{ columns, rows }} rowKey={({ id }) => id} rowTestId="silence" />
          )
        }
      </Loaded>
    </section>
  );
}

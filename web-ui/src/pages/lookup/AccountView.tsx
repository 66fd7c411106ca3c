import { Link } from "react-router";
import type { Schema } from "../../api/types";
import { TimeChart, type Line } from "../../charts/TimeChart";
import { Badge, Figure, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useAddresses } from "../../shell/address";
import { nanos } from "../../time/instant";
import { count, counted, duration, percent, times, UNKNOWN } from "../../units/format";
import { AccountTable } from "./AccountList";
import { lossRange, type WholeAccount } from "./accounts";
import { Answer, Remark } from "./pieces";
import { VERDICTS } from "./verdicts";

type Charge = Schema<"ChargeJson">;

const STRETCH: Line<Schema<"CourseStepJson">>[] = [
  { label: "Stretch", color: "stall", value: (step) => step.stretch, filled: true },
];

function ChargeName({ of: { title, place, peer } }: { of: Charge }) {
  const addresses = useAddresses();
  return place && peer ? <Link to={addresses.link(place)}>{title}</Link> : title;
}

const CHARGES: Column<Charge>[] = [
  {
    title: "It met",
    cell: (charge) => (
      <>
        {charge.fault && <Badge tone="warning">Fault</Badge>} <ChargeName of={charge} />
      </>
    ),
  },
  {
    title: "GPU-hours lost",
    cell: (charge) => <span className="lookup-unbroken">{lossRange(charge.gpuHoursLost)}</span>,
    number: true,
  },
];

/** A run from its start to its end, whatever time the rest of the page shows. */
export function AccountView({ account }: { account: WholeAccount }) {
  const { course, lines, runs } = account;
  const [first, last] = [course[0], course.at(-1)];
  const charges = [...account.roots, ...account.faults].sort((a, b) => b.gpuHoursLost.most - a.gpuHoursLost.most);
  return (
    <>
      <Answer tone={VERDICTS[account.verdict].tone} title={lines[0] ?? ""}>
        {lines.slice(2).map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Answer>
      <dl className="figures">
        <Figure
          label="Stretch of the run"
          value={times(account.stretch)}
          note={account.worstStretch === null ? undefined : `at worst ${times(account.worstStretch)}`}
        />
        <Figure label="GPU-hours lost" value={lossRange(account.gpuHoursLost)} />
        <Figure
          label={account.gpusFrom === "adapters" ? "GPUs, one per adapter" : "GPUs"}
          value={account.gpus === null ? UNKNOWN : count(account.gpus)}
          note={`on ${counted(account.hostCount, "host")}`}
        />
        <Figure
          label="Watched"
          value={percent(account.watchedShare)}
          note={duration(Math.round(account.watchedSeconds))}
        />
      </dl>
      <div className="columns">
        <Panel title="Stretch over the run" className="lookup-chart" marks={<Provenance of="estimated" />}>
          {first && last && account.stretch !== null ? (
            <TimeChart
              label="Stretch over time"
              points={course}
              lines={STRETCH}
              format={times}
              top={2}
              range={{ from: nanos(first.start), to: nanos(last.end) }}
            />
          ) : (
            <Remark>None of this run could be judged.</Remark>
          )}
        </Panel>
        <Panel title="Roots and faults, dearest first">
          {charges.length > 0 ? (
            <Table
              label="What the job met"
              columns={CHARGES}
              rows={charges}
              rowKey={({ kind, title }) => `${kind} ${title}`}
              pageRows={5}
            />
          ) : (
            <Remark>None was found.</Remark>
          )}
        </Panel>
      </div>
      {runs.length > 1 && (
        <Panel title="Runs under this id">
          <AccountTable label="The runs of the job" accounts={runs} />
        </Panel>
      )}
    </>
  );
}

import { Link } from "react-router";
import { Badge, Panel } from "../../design/parts";
import { Table } from "../../design/Table";
import { useAddresses } from "../../shell/address";
import { moment, nanos } from "../../time/instant";
import { count, times } from "../../units/format";
import type { Status } from "./queries";
import { fromTo, standing } from "./story";

export function AdviceList({ pieces, shown }: { pieces: Status[]; shown?: Status }) {
  const addresses = useAddresses();
  return (
    <Panel title="All advice">
      <Table
        label="Advice, newest first"
        rows={pieces}
        rowKey={({ number }) => number}
        isCurrent={(piece) => piece === shown}
        pageRows={10}
        columns={[
          {
            title: "Advice",
            cell: ({ number }) => <Link to={addresses.view("advice", { n: String(number) })}>Advice {number}</Link>,
          },
          { title: "Asked", cell: ({ asked }) => moment(nanos(asked)) },
          { title: "State", cell: (piece) => <Badge tone={standing(piece).tone}>{standing(piece).label}</Badge> },
          {
            title: "Entries changed",
            number: true,
            cell: ({ predicted }) => predicted && count(predicted.changedEntries),
          },
          {
            title: "Mean stretch, predicted",
            number: true,
            cell: ({ predicted }) => predicted && fromTo(predicted.before?.stretch, predicted.after.stretch, times),
          },
          {
            title: "Mean stretch, measured",
            number: true,
            cell: ({ measured }) => measured && fromTo(measured.before.stretch, measured.after.stretch, times),
          },
        ]}
      />
    </Panel>
  );
}

import { useHistory } from "../../api/queries";
import type { Fabric, History, Port } from "../../api/types";
import { HistoryChart } from "../../charts/HistoryChart";
import { CloseButton, Figure, Notice, Outdated, Panel, Pending, Provenance } from "../../design/parts";
import { gbps, percent, portName, throughput } from "../../units/format";
import { useSelection } from "./selection";

export function LinkHistory({ fabric, port }: { fabric: Fabric; port: Port }) {
  const [, select] = useSelection();
  const history = useHistory(port);
  const link = history.data?.link;
  return (
    <Panel
      title={link ? `${portName(link)} → ${portName(link.peer)}` : portName(port)}
      className="detail"
      testId="link-history"
      marks={<Provenance of={fabric.provenance} />}
      actions={
        <>
          {link && <button onClick={() => select({ link: link.peer })}>Reverse direction</button>}
          <CloseButton onClick={() => select(undefined)} />
        </>
      }
    >
      <Outdated what="the history" query={history} />
      {history.data ? <Period history={history.data} /> : <Pending what="the history" query={history} />}
    </Panel>
  );
}

function Period({ history: { link, points } }: { history: History }) {
  if (points.length === 0) return <Notice title="No readings in this period" />;
  const carried = link.utilization === null ? undefined : throughput(link.utilization, link.gbps);
  return (
    <div className="detail-body">
      <dl>
        <Figure label="Mean utilization" value={percent(link.utilization)} note={carried} />
        <Figure label="Mean stall" value={percent(link.stall)} />
        <Figure label="Link rate" value={gbps(link.gbps || null)} />
      </dl>
      <HistoryChart points={points} />
    </div>
  );
}

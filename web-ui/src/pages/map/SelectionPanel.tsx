import { Link } from "react-router";
import { useHistory } from "../../api/queries";
import type { Frame, Port } from "../../api/types";
import { HistoryChart } from "../../charts/HistoryChart";
import { CloseButton, Figure, Loaded, Meter, Notice, Panel, Provenance } from "../../design/parts";
import { Table } from "../../design/Table";
import { directionAt, peerOf, portAt, reverse, type Graph, type Vertex } from "../../map/graph";
import { leaving } from "../../map/shares";
import { useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { NodeName } from "../../shell/names";
import { gbps, nodeName, percent, portName } from "../../units/format";
import { WhatIfButton } from "../advice/WhatIfButton";
import { useSelection, type Selection } from "./selection";

interface Props {
  graph: Graph;
  frame: Frame | undefined;
}

/** The selected link or switch in brief, with the way to its own page. */
export function SelectionPanel({ graph, frame, selection }: Props & { selection: NonNullable<Selection> }) {
  const [, select] = useSelection();
  const addresses = useAddresses();
  const isLink = "link" in selection;
  const direction = isLink ? directionAt(graph, selection.link) : -1;
  const vertex = isLink ? undefined : graph.vertices.get(selection.switch);
  return (
    <Panel
      title={isLink ? "Link" : vertex ? nodeName(vertex.node) : "Switch"}
      testId={isLink ? "link-history" : "switch-ports"}
      marks={<Provenance of={useFabric().provenance} />}
      actions={
        <>
          <Link
            className="button primary"
            to={isLink ? addresses.link(selection.link) : addresses.switch(selection.switch)}
          >
            Open {isLink ? "link" : "switch"}
          </Link>
          <CloseButton onClick={() => select(undefined)} />
        </>
      }
    >
      <div className="row selection-actions">
        {vertex && <WhatIfButton guid={vertex.node.guid} />}
        {direction >= 0 && (
          <>
            <WhatIfButton guid={portAt(graph, direction).guid} port={portAt(graph, direction).port} />
            <button onClick={() => select({ link: portAt(graph, reverse(direction)) })}>Reverse</button>
            <Link to={addresses.view("advice")}>Get advice</Link>
          </>
        )}
      </div>
      {direction >= 0 ? (
        <LinkSummary key={direction} {...{ graph, frame, direction }} />
      ) : vertex ? (
        <Ports {...{ graph, frame, vertex }} onSelect={(link) => select({ link })} />
      ) : (
        <Notice title="It is not in the fabric at the time shown" />
      )}
    </Panel>
  );
}

function LinkSummary({ graph, frame, direction }: Props & { direction: number }) {
  const history = useHistory(portAt(graph, direction));
  const [from, to] = [graph.ends[direction]!, graph.ends[reverse(direction)]!];
  return (
    <div className="link-summary">
      <p>
        <NodeName node={from.vertex.node} /> port {from.port} → <NodeName node={to.vertex.node} /> port {to.port}
      </p>
      <dl>
        <Figure label="Utilization" value={percent(frame?.utilization[direction])} />
        <Figure label="Stall" value={percent(frame?.stall[direction])} />
        {frame?.marked[direction] != null && <Figure label="Marked" value={percent(frame.marked[direction])} />}
        <Figure label="Link rate" value={gbps(graph.topology.cables[direction >> 1]!.gbps || null)} />
      </dl>
      <Loaded what="the history" query={history}>
        {({ points }) =>
          points.length > 0 ? <HistoryChart points={points} /> : <Notice title="No readings in this period" />
        }
      </Loaded>
    </div>
  );
}

function Ports({ graph, frame, vertex, onSelect }: Props & { vertex: Vertex; onSelect: (port: Port) => void }) {
  const number = (direction: number) => graph.ends[direction]!.port;
  const load = (title: string, metric: "utilization" | "stall" | "marked") => ({
    title,
    number: true,
    cell: (direction: number) => <Meter value={frame?.[metric][direction]} />,
    order: (direction: number) => frame?.[metric][direction] ?? null,
  });
  return (
    <Table
      label="Ports"
      rows={leaving(vertex).sort((a, b) => number(a) - number(b))}
      rowKey={number}
      columns={[
        {
          title: "Port",
          order: number,
          cell: (direction) => (
            <button aria-label={portName(portAt(graph, direction))} onClick={() => onSelect(portAt(graph, direction))}>
              {number(direction)}
            </button>
          ),
        },
        { title: "To", cell: (direction) => <NodeName node={peerOf(graph, direction).node} /> },
        load("Utilization", "utilization"),
        load("Stall", "stall"),
        ...(frame?.marked.length
          ? [{ ...load("Marked", "marked"), cell: (direction: number) => percent(frame.marked[direction]) }]
          : []),
      ]}
    />
  );
}

import { counted, nodeName, portName } from "../units/format";
import { portAt, reverse, type Graph } from "./graph";
import type { Hit } from "./pointing";

interface Props {
  graph: Graph;
  hit: Hit;
  /** The figures of a direction, in words. */
  explain: (direction: number) => string;
}

/** What a tooltip says. */
export function Description({ graph, hit, explain }: Props) {
  if ("block" in hit) {
    return (
      <>
        <strong>{hit.block.label}</strong>
        <p className="muted">{counted(hit.block.seats.length, "switch", "switches")}. Click to unfold.</p>
      </>
    );
  }
  if ("vertex" in hit) {
    const { node, ports, hostLinks } = hit.vertex;
    return (
      <>
        <strong>{nodeName(node)}</strong>
        <p className="muted">
          {counted(ports.size, "cable")}, {hostLinks.length} to adapters
        </p>
      </>
    );
  }
  return (
    <>
      {(hit.among ?? 1) > 1 && <p className="muted">The worst of {counted(hit.among!, "cable")}</p>}
      <strong>{portName(portAt(graph, hit.direction))}</strong>
      <p>→ {portName(portAt(graph, reverse(hit.direction)))}</p>
      <p>{explain(hit.direction)}</p>
    </>
  );
}

import { useMemo } from "react";
import type { Port, Topology } from "../api/types";
import { percent, portName } from "../units/format";
import { FabricMap, Legend } from "./FabricMap";
import { graphOf } from "./graph";

interface Props {
  topology: Topology;
  /** A share from 0 to 1 for the direction that leaves a port, or null if it is unknown. */
  load: (port: Port) => number | null;
  label: string;
}

/** A small map, coloured by any share. */
export function LoadMap({ topology, load, label }: Props) {
  const graph = useMemo(() => graphOf(topology), [topology]);
  const shares = useMemo(
    () => Float32Array.from(graph.ends, ({ vertex, port }) => load({ guid: vertex.node.guid, port }) ?? NaN),
    [graph, load],
  );
  return (
    <div className="load-map">
      <FabricMap
        graph={graph}
        shares={shares}
        selected={undefined}
        onSelect={() => {}}
        describe={(hit) => {
          if ("vertex" in hit) return hit.vertex.node.displayName;
          const { vertex, port } = graph.ends[hit.direction]!;
          return `${portName({ ...vertex.node, port })}: ${percent(load({ guid: vertex.node.guid, port }))}`;
        }}
      />
      <Legend label={label} />
    </div>
  );
}

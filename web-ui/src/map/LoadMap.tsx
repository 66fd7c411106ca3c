import { useMemo } from "react";
import type { Port, Topology } from "../api/types";
import { percent } from "../units/format";
import { FabricMap } from "./FabricMap";
import { graphOf } from "./graph";
import { layOut } from "./layout/layout";
import { Legend } from "./Legend";

interface Props {
  topology: Topology;
  /** A share from 0 to 1 for the direction that leaves a port, or null if it is unknown. */
  load: (port: Port) => number | null;
  label: string;
}

/** A small map, coloured by any share. */
export function LoadMap({ topology, load, label }: Props) {
  const layout = useMemo(() => layOut(graphOf(topology)), [topology]);
  const shares = useMemo(
    () => Float32Array.from(layout.graph.ends, ({ vertex, port }) => load({ guid: vertex.node.guid, port }) ?? NaN),
    [layout, load],
  );
  const explain = (direction: number) => percent(Number.isNaN(shares[direction]) ? null : shares[direction]);
  return (
    <div className="load-map">
      <FabricMap layout={layout} shares={shares} explain={explain} />
      <Legend label={label} />
    </div>
  );
}

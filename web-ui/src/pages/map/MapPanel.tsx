import { useMemo, type ReactNode } from "react";
import { useImpacts } from "../../api/queries";
import type { Diagnosis, Frame, Port } from "../../api/types";
import { Choice, Outdated, Panel, Provenance } from "../../design/parts";
import { FabricMap } from "../../map/FabricMap";
import { directionAt, portAt, type Graph } from "../../map/graph";
import { HeatMap } from "../../map/HeatMap";
import type { Layout } from "../../map/layout/layout";
import { Legend } from "../../map/Legend";
import type { Hit } from "../../map/pointing";
import { leaving, onlyLit } from "../../map/shares";
import { useOption } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { byErrors, byLoad, byMarks, byRegion, bySpeed, COLORS, colorsFor } from "./coloring";
import { useLight } from "./light";
import { LightPicker } from "./LightPicker";
import { useSelection, type Selection } from "./selection";

const VIEWS = {
  map: { label: "Map", Drawing: FabricMap, note: "Half a line: the worst link from that end" },
  heat: { label: "Heat map", Drawing: HeatMap, note: "Each cell: what leaves that port" },
};

interface Props {
  layout: Layout;
  /** Of the layout's version of the topology. */
  frame: Frame | undefined;
  diagnosis: Diagnosis | null | undefined;
  /** The fabric has no load to show, and none is on its way. */
  cablesOnly: boolean;
  children: ReactNode;
}

export function MapPanel({ layout, frame, diagnosis, cablesOnly, children }: Props) {
  const fabric = useFabric();
  const { graph } = layout;
  const [view, setView] = useOption("view", VIEWS, "map");
  const [color, setColor] = useOption("color", COLORS, cablesOnly ? "speed" : "utilization");
  const [selection, select] = useSelection();
  const light = useLight(diagnosis);
  const impacts = useImpacts(color === "region");

  const faults = color === "errors" ? diagnosis?.faults : undefined;
  const regions = color === "region" ? (impacts.data ?? undefined) : undefined;
  const speeds = useMemo(() => (color === "speed" ? bySpeed(layout) : undefined), [layout, color]);
  const coloring = useMemo(() => {
    if (color === "errors") return byErrors(graph, frame, faults);
    if (color === "marked") return byMarks(graph, frame);
    if (color === "region") return byRegion(graph, regions);
    return color === "speed" ? speeds! : byLoad(graph, frame, color);
  }, [color, graph, frame, faults, regions, speeds]);
  const lit = useMemo(() => light && directionsAt(graph, light.links), [graph, light]);
  const roots = useMemo(() => light && directionsAt(graph, light.roots), [graph, light]);
  const shares = useMemo(() => (lit?.length ? onlyLit(coloring.shares, lit) : coloring.shares), [coloring, lit]);
  const selected = useMemo(() => toHit(graph, selection), [graph, selection]);
  const { Drawing, note } = VIEWS[view];

  return (
    <Panel
      title="Fabric map"
      className="map-panel"
      marks={
        <>
          <Provenance of={fabric.provenance} />
          {regions?.provenance === "estimated" && <Provenance of="estimated" />}
        </>
      }
      actions={
        <>
          <Choice label="Colour by" options={colorsFor(frame, color)} value={color} onChange={setColor} />
          <Choice label="View" options={VIEWS} value={view} onChange={setView} />
        </>
      }
    >
      {children}
      {color === "region" && <Outdated what="the regions" query={{ data: graph, error: impacts.error }} />}
      <LightPicker graph={graph} jobs={diagnosis?.jobs ?? []} light={light} />
      <Drawing
        {...{ layout, shares, lit, roots, selected }}
        explain={coloring.explain}
        stamp={frame?.end}
        onSelect={(hit) => select(toSelection(graph, hit))}
      />
      <Legend label={coloring.legend} steps={coloring.steps} note={note} />
    </Panel>
  );
}

/** Port 0 stands for the whole of a node. */
function directionsAt(graph: Graph, ports: Port[]): number[] {
  const directions = ports.flatMap((place) => {
    const vertex = graph.vertices.get(place.guid);
    return vertex && place.port === 0 ? leaving(vertex) : directionAt(graph, place);
  });
  return [...new Set(directions)].filter((direction) => direction >= 0);
}

function toHit(graph: Graph, selection: Selection): Hit | undefined {
  if (!selection) return undefined;
  if ("switch" in selection) {
    const vertex = graph.vertices.get(selection.switch);
    return vertex && { vertex };
  }
  const direction = directionAt(graph, selection.link);
  return direction < 0 ? undefined : { direction };
}

function toSelection(graph: Graph, hit: Hit | undefined): Selection {
  if (!hit || "block" in hit) return undefined;
  return "vertex" in hit ? { switch: hit.vertex.node.guid } : { link: portAt(graph, hit.direction) };
}

import "./page.css";
import { useMemo } from "react";
import { useDiagnosis, useFrame, useTopology } from "../../api/queries";
import { Notice, Outdated, Pending } from "../../design/parts";
import { graphOf } from "../../map/graph";
import { layOut } from "../../map/layout/layout";
import { useFabric } from "../../shell/fabric";
import { isRecording } from "../../time/timeline";
import { DiagnosisPanel } from "./DiagnosisPanel";
import { HotLinks } from "./HotLinks";
import { MapPanel } from "./MapPanel";
import { useSelection } from "./selection";
import { SelectionPanel } from "./SelectionPanel";

/** The map, and beside it the selection or else the diagnosis, above the hot links. */
export function MapPage() {
  const fabric = useFabric();
  const frames = useFrame();
  const diagnosis = useDiagnosis();
  const topology = useTopology(frames.data?.topologyVersion);
  const layout = useMemo(() => (topology.data ? layOut(graphOf(topology.data)) : undefined), [topology.data]);
  const [selection, select] = useSelection();

  if (topology.data === null) {
    return <Notice title="Waiting for the topology">The source has not reported the fabric's cables yet.</Notice>;
  }
  if (!layout) return <Pending what="the topology" query={topology} />;

  // A frame's entries mean nothing against another version's cables.
  const frame = frames.data?.topologyVersion === layout.graph.topology.version ? frames.data : undefined;
  const cablesOnly = isRecording(fabric) && (fabric.portsRead === 0 || frames.data === null);
  return (
    <div className="map-page" onKeyDown={(event) => event.key === "Escape" && select(undefined)}>
      <MapPanel {...{ layout, frame, cablesOnly }} diagnosis={diagnosis.data}>
        <Outdated what="the load" query={{ data: layout, error: frames.error }} />
        <Outdated what="the topology" query={topology} />
        {frames.data && !frame && <p className="banner">The cabling has changed. Catching up…</p>}
      </MapPanel>
      {(selection !== undefined || !cablesOnly) && (
        <div className="side-column">
          {selection ? (
            <SelectionPanel graph={layout.graph} {...{ frame, selection }} />
          ) : (
            <DiagnosisPanel frame={frame} onSelect={select} />
          )}
          {!cablesOnly && (
            <HotLinks
              fabric={fabric}
              waiting={frames.data === null}
              selected={selection && "link" in selection ? selection.link : undefined}
              onSelect={(link) => select({ link })}
            />
          )}
        </div>
      )}
    </div>
  );
}

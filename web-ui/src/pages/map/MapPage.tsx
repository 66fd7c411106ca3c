import "./page.css";
import { useMemo } from "react";
import { useFrame, useTopology } from "../../api/queries";
import { graphOf } from "../../map/graph";
import { useFabric } from "../../shell/fabric";
import { DiagnosisPanel } from "./DiagnosisPanel";
import { FabricStatus } from "./FabricStatus";
import { HotLinks } from "./HotLinks";
import { LinkHistory } from "./LinkHistory";
import { MapPanel } from "./MapPanel";
import { useSelection } from "./selection";
import { SwitchImpacts } from "./SwitchImpacts";

/** The live view of one fabric: its map, its diagnosis, its hot links, and whatever is selected. */
export function MapPage() {
  const fabric = useFabric();
  const frame = useFrame();
  const topology = useTopology(frame.data?.topologyVersion);
  const graph = useMemo(() => (topology.data ? graphOf(topology.data) : undefined), [topology.data]);
  const [selection, select] = useSelection();
  const link = selection && "link" in selection ? selection.link : undefined;
  return (
    <>
      <FabricStatus fabric={fabric} topology={topology.data} />
      <div className="map-page" onKeyDown={(event) => event.key === "Escape" && select(undefined)}>
        <div className="map-column">
          <MapPanel fabric={fabric} graph={graph} topology={topology} frame={frame} />
          {link && <LinkHistory key={`${link.guid}-${link.port}`} fabric={fabric} port={link} />}
          {selection && "switch" in selection && <SwitchImpacts fabric={fabric} guid={selection.switch} />}
        </div>
        <div className="side-column">
          <DiagnosisPanel frame={frame.data} selection={selection} onSelect={select} />
          <HotLinks
            fabric={fabric}
            waiting={frame.data === null}
            selected={link}
            onSelect={(link) => select({ link })}
          />
        </div>
      </div>
    </>
  );
}

import { memo, useCallback, useMemo } from "react";
import type { Port, Topology } from "../../api/types";
import { Choice, Loaded, Notice, Panel, Provenance } from "../../design/parts";
import { LoadMap } from "../../map/LoadMap";
import { portKey, useOption } from "../../shell/address";
import { counted } from "../../units/format";
import { LoadHistogram } from "./LoadHistogram";
import { excess, isOverloaded, linksOf, type LoadedLink, type Loads } from "./loads";
import { OverloadedLinks } from "./OverloadedLinks";
import { useLoads, type Status } from "./queries";

const COLORS = {
  overload: { label: "Overload", share: excess },
  load: { label: "Load", share: (load: number | null) => load },
};

/** The fabric's links under the old tables and the new, on maps and in figures. */
export function LoadComparison({ status, changed }: { status: Status; changed: boolean }) {
  return (
    <Loaded what="the loads" query={useLoads(status)} absent={<Notice title="This advice has no stored loads" />}>
      {(loads) => <Comparison loads={loads} changed={changed} />}
    </Loaded>
  );
}

const Comparison = memo(function Comparison({ loads, changed }: { loads: Loads; changed: boolean }) {
  const links = useMemo(() => linksOf(loads), [loads]);
  const compared = changed && loads.before.length > 0;
  const { topology } = loads;
  return (
    <>
      <div className="columns">
        {compared && <SideMap title="Before" side="before" topology={topology} links={links} />}
        <SideMap title={changed ? "After" : "When you asked"} side="after" topology={topology} links={links} />
      </div>
      <div className="columns">
        <OverloadedLinks links={links} />
        <LoadHistogram links={links} compared={compared} />
      </div>
    </>
  );
});

interface SideProps {
  title: string;
  side: "before" | "after";
  topology: Topology;
  links: LoadedLink[];
}

function SideMap({ title, side, topology, links }: SideProps) {
  const [color, choose] = useOption("color", COLORS, "overload");
  const byPort = useMemo(() => new Map(links.map((link) => [portKey(link.end), link[side]])), [links, side]);
  const load = useCallback((port: Port) => COLORS[color].share(byPort.get(portKey(port)) ?? null), [byPort, color]);
  const over = links.filter((link) => isOverloaded(link[side])).length;
  return (
    <Panel
      title={`${title}: ${counted(over, "link")} overloaded`}
      marks={<Provenance of="estimated" />}
      actions={side === "after" && <Choice label="Colour by" options={COLORS} value={color} onChange={choose} />}
    >
      <LoadMap topology={topology} load={load} label={color === "load" ? "Offered load" : "Offered beyond the rate"} />
    </Panel>
  );
}

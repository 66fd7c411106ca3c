import "./tpr.css";
import { useImpacts } from "../../api/queries";
import type { Impacts, SwitchImpact } from "../../api/types";
import { Badge, CloseButton, Loaded, Notice, PageTitle, Panel, Provenance } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { useParameter } from "../../shell/address";
import { NodeName } from "../../shell/names";
import { count, counted, UNKNOWN } from "../../units/format";
import { RegionPlot } from "./RegionPlot";
import { countIn, type Band } from "./regions";

export function TprPage() {
  const impacts = useImpacts();
  const absent = (
    <Notice title="No impacts for this time">They come from traffic, so they need two sweeps of counters.</Notice>
  );
  return (
    <Loaded what="the impacts" query={impacts} absent={absent}>
      {(data) => <Regions impacts={data} />}
    </Loaded>
  );
}

function headline(switches: SwitchImpact[], known: number): string {
  if (known === 0) return "No switch's impacts are known";
  const pressed = switches.filter(({ local, global }) => local === "adversarial" || global === "adversarial").length;
  const of = `of ${counted(known, "switch", "switches")}`;
  if (pressed > 0) return `Traffic is adversarial at ${count(pressed)} ${of}`;
  return `Traffic is benign at ${count(countIn(switches, "benign", "benign"))} ${of}, and adversarial at none`;
}

function ImpactCell({ value, band }: { value: number | null; band: Band | null }) {
  if (value === null) return <span className="muted">{UNKNOWN}</span>;
  return (
    <>
      {band && band !== "benign" && <Badge tone={band === "mixed" ? "plain" : "warning"}>{band}</Badge>}{" "}
      {value.toFixed(2)}
    </>
  );
}

const total = ({ localImpact, globalImpact }: SwitchImpact) => (localImpact ?? -1) + (globalImpact ?? -1);

function Regions({ impacts }: { impacts: Impacts }) {
  const [selected, select] = useParameter("switch");
  const { switches } = impacts;
  const chosen = switches.find(({ guid }) => guid === selected);
  const known = switches.filter(({ local }) => local !== null).length;
  const exact = impacts.provenance === "simulated";
  const columns: Column<SwitchImpact>[] = [
    {
      title: "Switch",
      order: ({ name }) => name,
      cell: ({ guid, name }) => (
        <button className="pick" aria-pressed={guid === selected} onClick={() => select(guid === selected ? "" : guid)}>
          {name}
        </button>
      ),
    },
    {
      title: "Local",
      number: true,
      order: ({ localImpact }) => localImpact,
      cell: (row) => <ImpactCell value={row.localImpact} band={row.local} />,
    },
    {
      title: "Global",
      number: true,
      order: ({ globalImpact }) => globalImpact,
      cell: (row) => <ImpactCell value={row.globalImpact} band={row.global} />,
    },
  ];
  return (
    <>
      <PageTitle
        title={headline(switches, known)}
        marks={exact ? <Badge tone="accent">Exact: counted by the simulator</Badge> : <Provenance of="estimated" />}
      >
        {known < switches.length && <span className="muted">{count(switches.length - known)} unknown, not drawn</span>}
      </PageTitle>
      <div className="tpr">
        <Panel
          title="TPR regions"
          actions={
            chosen && (
              <>
                <span className="muted">Trail of</span>
                <NodeName node={{ ...chosen, kind: "switch" }} />
                <CloseButton onClick={() => select("")} />
              </>
            )
          }
        >
          <RegionPlot impacts={impacts} selected={selected} onSelect={select} />
          <p className="panel-body muted">
            Local impact is the most that a switch's hosts send to one other switch. Global impact is what others send
            through its busiest port. The higher they are, the sooner traffic-pattern-based routing (TPR) would detour a
            packet: T is its published bias for the shortest path. InfiniBand switches have no such setting, so here the
            regions only describe the traffic.
          </p>
        </Panel>
        <Panel title="Switches" actions={<span className="muted">Choose one to see its trail</span>}>
          <Table
            label="Impacts of the switches"
            columns={columns}
            rows={switches.toSorted((a, b) => total(b) - total(a))}
            rowKey={({ guid }) => guid}
            isCurrent={({ guid }) => guid === selected}
          />
        </Panel>
      </div>
    </>
  );
}

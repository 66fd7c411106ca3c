import { Link } from "react-router";
import { useTopology } from "../../api/queries";
import type { Fault } from "../../api/types";
import { Badge, Loaded, Panel } from "../../design/parts";
import { Table, type Column } from "../../design/Table";
import { portKey, useAddresses } from "../../shell/address";
import { LinkName } from "../../shell/names";
import { useTime } from "../../time/useTime";
import { count, counted, gbps, UNKNOWN } from "../../units/format";
import { useSlowLinks } from "./queries";
import { rateCounts, type Structure } from "./wording";

type Oddity = Structure["oddities"][number];
type WeakPoint = Structure["singlePointsOfFailure"][number];
type Place = { guid: string; port?: number | null };

const ROWS = 8;

/** A cable with no like is never judged slow, so those at a rate this rare are pointed out all the same. */
const RARE = 3;

const ODDITIES: Record<Oddity["kind"], string> = {
  apart: "Cut off",
  selfCable: "Looped back",
  withinLevel: "Within a level",
  missingUplinks: "Missing uplinks",
  missingCables: "Missing cables",
  wrongRail: "Wrong rail",
};

function OnMap({ guid, port }: Place) {
  const place: Record<string, string> = port == null ? { switch: guid } : { link: portKey({ guid, port }) };
  return <Link to={useAddresses().view("map", place)}>Map</Link>;
}

const WHERE: Column<Place> = {
  title: "Where",
  number: true,
  cell: ({ guid, port }) => <OnMap guid={guid} port={port} />,
};
const keyOf = ({ guid, port, sentence }: Place & { sentence: string }) => `${guid} ${port} ${sentence}`;

const Tally = ({ found }: { found: number }) => (
  <Badge tone={found > 0 ? "warning" : "good"}>{found > 0 ? count(found) : "None"}</Badge>
);

const SLOW_COLUMNS: Column<Fault>[] = [
  { title: "Cable", cell: (fault) => <LinkName end={fault} peer={fault.peer} />, order: ({ name }) => name },
  { title: "Runs at", number: true, cell: (fault) => gbps(fault.gbps), order: (fault) => fault.gbps ?? null },
  { title: "Expected", number: true, cell: (fault) => gbps(fault.expectedGbps) },
  WHERE,
];

export function SlowLinks() {
  const slow = useSlowLinks();
  const topology = useTopology().data;
  const latest = useTime().mode !== "fixed";
  const rates = rateCounts(topology?.cables ?? []);
  const unrated = rates.length > 0 && rates.every((rate) => rate.gbps === null);
  return (
    <Panel title="Slow links" testId="slow-links" marks={slow.data && !unrated && <Tally found={slow.data.length} />}>
      <Loaded what="the slow links" query={slow}>
        {(faults) =>
          faults.length > 0 ? (
            <Table label="Slow cables" columns={SLOW_COLUMNS} rows={faults} rowKey={keyOf} pageRows={ROWS} />
          ) : (
            <p className="panel-body">
              {unrated ? "The source gives no rates." : "No cable runs slower than others of its sort."}
            </p>
          )
        }
      </Loaded>
      {latest && rates.length > 0 && (
        <ul className="rates" aria-label="Cables by rate">
          {rates.map((each) => (
            <li key={each.rate}>
              {counted(each.cables, "cable")}{" "}
              <span className="muted">
                at {each.gbps === null ? `an ${UNKNOWN} rate` : `${gbps(each.gbps)} (${each.rate})`}
              </span>
              {each !== rates[0] &&
                each.cables <= RARE &&
                topology?.cables
                  .filter(({ rate }) => rate === each.rate)
                  .map(({ a }) => <OnMap key={portKey(a)} {...a} />)}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

const ODDITY_COLUMNS: Column<Oddity>[] = [
  { title: "Kind", cell: ({ kind }) => <Badge>{ODDITIES[kind]}</Badge>, order: ({ kind }) => ODDITIES[kind] },
  { title: "Finding", cell: ({ sentence }) => sentence, order: ({ sentence }) => sentence },
  WHERE,
];

export function Oddities({ oddities }: { oddities: Oddity[] }) {
  return (
    <Panel title="Odd cabling" testId="oddities" marks={<Tally found={oddities.length} />}>
      {oddities.length > 0 ? (
        <Table label="Oddities" columns={ODDITY_COLUMNS} rows={oddities} rowKey={keyOf} pageRows={ROWS} />
      ) : (
        <p className="panel-body">No cable breaks the pattern of the rest.</p>
      )}
    </Panel>
  );
}

const WEAK_COLUMNS: Column<WeakPoint>[] = [
  { title: "Failure", cell: ({ sentence }) => sentence, order: ({ sentence }) => sentence },
  { title: "Adapters", number: true, cell: ({ adapters }) => count(adapters), order: ({ adapters }) => adapters },
  WHERE,
];

/** Nearly every leaf is the only way to its own adapters, so leaves are folded away and not counted. */
export function WeakPoints({ points }: { points: WeakPoint[] }) {
  const leaves = points.filter(({ kind }) => kind === "leaf");
  const others = points.filter(({ kind }) => kind !== "leaf");
  return (
    <Panel title="Single points of failure" testId="weak-points" marks={<Tally found={others.length} />}>
      {others.length > 0 ? (
        <Table label="Switches and cables" columns={WEAK_COLUMNS} rows={others} rowKey={keyOf} pageRows={ROWS} />
      ) : (
        <p className="panel-body">
          No switch, and no cable between switches, is the only way to another switch's adapters.
        </p>
      )}
      {leaves.length > 0 && (
        <details>
          <summary>{counted(leaves.length, "switch", "switches")} would cut off only the adapters cabled there</summary>
          <Table label="Leaves" columns={WEAK_COLUMNS} rows={leaves} rowKey={keyOf} pageRows={ROWS} />
        </details>
      )}
    </Panel>
  );
}

import { Link } from "react-router";
import { useTopology } from "../../api/queries";
import { Figure, Panel } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { count, counted, UNKNOWN } from "../../units/format";
import { countCables, needingAttention } from "../cables/faults";
import { BadCables } from "./Findings";
import { Headline } from "./Headline";
import { useSituation } from "./queries";

const VIEWS = [
  { view: "structure", label: "Structure", text: "Its levels, oversubscription, bisection and weak points." },
  { view: "cables", label: "Slow links and bad cables", text: "Both ends of each, and a list for the technician." },
  { view: "map", label: "Map", text: "Every switch and cable, laid out by structure." },
];

/** The front page of an upload that has no two sweeps, and so no traffic. */
export function TopologyOverview() {
  const addresses = useAddresses();
  const situation = useSituation();
  const topology = useTopology().data;
  const bad = countCables(needingAttention(situation.data?.diagnosis.faults ?? []));
  const nodes = (kind: string) =>
    topology ? count(topology.nodes.filter((node) => node.kind === kind).length) : UNKNOWN;
  const found = bad > 0 ? `${counted(bad, "cable needs", "cables need")} attention. ` : "";
  const sentence = `${found}Traffic and congestion are unknown: they need two sweeps of counters.`;
  return (
    <div className="overview">
      <Headline state={{ tone: bad > 0 ? "warning" : "accent", word: "Topology only", sentence }} />
      <dl className="figures">
        <Figure label="Switches" value={nodes("switch")} />
        <Figure label="Adapters" value={nodes("adapter")} />
        <Figure label="Cables" value={topology ? count(topology.cables.length) : UNKNOWN} />
      </dl>
      <div className="overview-panels topology">
        <Panel title="What the cables alone show">
          <ul className="overview-list">
            {VIEWS.map(({ view, label, text }) => (
              <li key={view}>
                <Link to={addresses.view(view)}>{label}</Link>
                <small className="wide">{text}</small>
              </li>
            ))}
            <li>
              <Link to="/import">Add counters</Link>
              <small className="wide">
                Upload the topology with two sweeps or more to see traffic and its root causes.
              </small>
            </li>
          </ul>
        </Panel>
        <BadCables query={situation} />
      </div>
    </div>
  );
}

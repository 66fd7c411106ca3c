import "./structure.css";
import { Link } from "react-router";
import { Figure, Loaded, PageTitle } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { count, counted } from "../../units/format";
import { Oddities, SlowLinks, WeakPoints } from "./Findings";
import { Levels } from "./Levels";
import { useStructure } from "./queries";
import { TablesCheck } from "./TablesCheck";
import { capacity, ratio, shapeSentence, type Structure } from "./wording";

/** What the cabling alone tells of a fabric. */
export function StructurePage() {
  const addresses = useAddresses();
  return (
    <Loaded what="the structure" query={useStructure()}>
      {(structure) => (
        <>
          <PageTitle title={shapeSentence(structure)}>
            <Link className="button" to={addresses.view("map")}>
              See it on the map
            </Link>
          </PageTitle>
          <Figures structure={structure} />
          <div className="columns structure">
            <div className="stack">
              {structure.levels.length > 0 && <Levels structure={structure} />}
              <TablesCheck />
              <WeakPoints points={structure.singlePointsOfFailure} />
            </div>
            <div className="stack">
              <SlowLinks />
              <Oddities oddities={structure.oddities} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}

function Figures({
  structure: { kind, levels, bisection, diameter, pathDiversity, switches },
}: {
  structure: Structure;
}) {
  const ratios = levels.flatMap(({ oversubscription }) => oversubscription ?? []);
  if (switches === 0) return null;
  return (
    <dl className="figures">
      {switches > 1 && (
        <Figure
          label={kind === "fatTree" ? "Oversubscription" : "Host capacity to switch capacity"}
          value={ratio(ratios.length > 0 ? Math.max(...ratios) : null)}
          note={ratios.length > 1 ? "at the tightest level" : undefined}
        />
      )}
      <Figure
        label="Bisection bandwidth, one way"
        value={capacity(bisection?.lowerGbps, bisection?.upperGbps)}
        note={bisection ? (bisection.exact ? "exact" : "bounds") : undefined}
      />
      {switches > 1 && diameter != null && (
        <Figure label="Farthest two switches" value={counted(diameter, "cable")} note="apart" />
      )}
      {switches > 1 && pathDiversity && (
        <Figure
          label="Shortest paths between two switches"
          value={[...new Set([pathDiversity.least, pathDiversity.most].map(count))].join(" to ")}
          note={`mean ${count(Math.round(pathDiversity.mean))}`}
        />
      )}
    </dl>
  );
}

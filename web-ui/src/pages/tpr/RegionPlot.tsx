import { useMemo } from "react";
import { useAnswer } from "../../api/fabricQuery";
import type { Impacts } from "../../api/types";
import { Outdated } from "../../design/parts";
import { counted } from "../../units/format";
import { BANDS, countIn, edgesOf, PUBLISHED, spotOf, thresholdText, type Edges } from "./regions";
import { SwitchDots } from "./SwitchDots";

const TRAIL_SWEEPS = 30;

const useTrail = (guid: string, enabled: boolean) =>
  useAnswer("/api/v1/fabrics/{id}/switches/{guid}/impacts", "moment", { guid }, { enabled });

function Ruler({ name, edges }: { name: "local" | "global"; edges: Edges }) {
  const [, low, high, top] = edges;
  const ranges = [`below ${low}`, `${low} to ${high}`, `${high} to ${top}`];
  return (
    <div className={`ruler ${name}`}>
      {BANDS.map((band, index) => (
        <span key={band}>
          <strong>{band}</strong> {ranges[index]}
        </span>
      ))}
      <p>{name === "local" ? "Local" : "Global"} impact, in multiples of the link rate</p>
    </div>
  );
}

interface Props {
  impacts: Impacts;
  selected: string;
  onSelect: (guid: string) => void;
}

export function RegionPlot({ impacts, selected, onSelect }: Props) {
  const { switches } = impacts;
  const history = useTrail(
    selected,
    switches.some(({ guid }) => guid === selected),
  );
  const { axes, dots, trail } = useMemo(() => {
    const { bounds, switches } = impacts;
    const past = (history.data ?? [])
      .map(({ impact }) => impact)
      .filter(({ guid }) => guid === selected)
      .slice(-TRAIL_SWEEPS);
    const all = [...switches, ...past];
    const axes = {
      local: edgesOf(
        bounds.lowLocal,
        bounds.highLocal,
        all.map(({ localImpact }) => localImpact),
      ),
      global: edgesOf(
        bounds.lowGlobal,
        bounds.highGlobal,
        all.map(({ globalImpact }) => globalImpact),
      ),
    };
    const dots = switches.flatMap((each) => {
      const spot = spotOf(axes, each);
      return spot ? [{ ...spot, guid: each.guid, name: each.name }] : [];
    });
    return { axes, dots, trail: past.map((each) => spotOf(axes, each)) };
  }, [impacts, history.data, selected]);

  return (
    <>
      <Outdated what="the trail" query={{ data: null, error: history.error }} />
      <div className="region-plot">
        <Ruler name="local" edges={axes.local} />
        <div className="region-field">
          {BANDS.toReversed().flatMap((local) =>
            BANDS.map((global) => {
              const here = countIn(switches, local, global);
              return (
                <div
                  key={local + global}
                  role="group"
                  aria-label={`Local ${local}, global ${global}`}
                  className={here ? "occupied" : undefined}
                >
                  <strong>{counted(here, "switch", "switches")}</strong>
                  <span>{thresholdText(PUBLISHED[local][global])}</span>
                </div>
              );
            }),
          )}
          <SwitchDots dots={dots} selected={selected} trail={trail} onSelect={onSelect} />
        </div>
        <Ruler name="global" edges={axes.global} />
      </div>
    </>
  );
}

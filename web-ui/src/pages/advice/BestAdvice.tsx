import "./advice.css";
import { Link } from "react-router";
import { Badge, Loaded, Panel, Provenance } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { moment, nanos } from "../../time/instant";
import { counted } from "../../units/format";
import { useAdviceList, useRemedies, type Status } from "./queries";
import { foremost, headline, isWaiting, standing, whyNoTables } from "./story";

/** The best advice waiting, or a button that asks for some. */
export function BestAdvice() {
  const withoutTables = whyNoTables(useFabric());
  return (
    <Panel title="Best advice" testId="best-advice">
      {withoutTables ? <BestRemedy /> : <BestTables />}
    </Panel>
  );
}

function BestTables() {
  const addresses = useAddresses();
  return (
    <Loaded what="the advice" query={useAdviceList()}>
      {(list) => {
        const best = foremost(list);
        const open = best !== undefined && (best.state === "running" || isWaiting(best));
        return (
          <div className="panel-body stack">
            {best ? (
              <Summary status={best} />
            ) : (
              <p>Weir can look for routes that suit the traffic shown, and check that they are safe to load.</p>
            )}
            <div className="row">
              {best && (
                <Link
                  className={open ? "button primary" : "button"}
                  to={addresses.view("advice", { n: String(best.number) })}
                >
                  Review the advice
                </Link>
              )}
              {best?.state !== "running" && (
                <Link className={best ? "button" : "button primary"} to={addresses.view("advice", { ask: "1" })}>
                  {best ? "Ask again" : "Find better routes"}
                </Link>
              )}
              <Link to={addresses.view("advice", { tab: "remedies" })}>Other remedies</Link>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function Summary({ status }: { status: Status }) {
  const { label, tone } = standing(status);
  return (
    <>
      <p className="advice-lead">{headline(status)}</p>
      <div className="row muted">
        <Badge tone={tone}>{label}</Badge>
        {status.predicted && <Provenance of={status.measured ? status.provenance : "estimated"} />}
        Advice {status.number}, asked at {moment(nanos(status.asked))}
      </div>
    </>
  );
}

function BestRemedy() {
  const addresses = useAddresses();
  return (
    <Loaded what="the remedies" query={useRemedies()}>
      {({ remedies: [first, ...others], repairs }) => {
        const found = (first ? 1 : 0) + others.length + repairs.length;
        return (
          <div className="panel-body stack">
            <p className={found ? "advice-lead" : undefined}>
              {first?.sentence ??
                (repairs[0]
                  ? `Repair the cable from ${repairs[0].cable} first.`
                  : "Weir sees no link to take out, host to drain, job to move or cable to repair.")}
            </p>
            <div className="row">
              {found > 0 && (
                <Link className="button primary" to={addresses.view("advice", { tab: "remedies" })}>
                  Review {counted(found, "remedy", "remedies")}
                </Link>
              )}
              <Link to={addresses.view("advice", { tab: "routes" })}>Why no route advice?</Link>
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { Loaded, Notice, Panel, Refusal } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { AdviceList } from "./AdviceList";
import { Guards } from "./Guards";
import { Piece } from "./Piece";
import { useAdviceList, useAsk, useGuards, type Status } from "./queries";
import { foremost, hasTables, isApproved, whyNoTables } from "./story";

/** Advice on forwarding tables: the way to ask, one piece in full, and the earlier ones. */
export function RouteAdvice() {
  const refusal = whyNoTables(useFabric());
  const list = useAdviceList();
  if (refusal) return <NoTables reason={refusal} />;
  return (
    <Loaded what="the advice" query={list}>
      {(pieces) => <Pieces pieces={pieces} />}
    </Loaded>
  );
}

function Pieces({ pieces }: { pieces: Status[] }) {
  const [search, setSearch] = useSearchParams();
  const { sources } = useFabric();
  const [limit, setLimit] = useState("");
  const ask = useAsk();
  const guards = useGuards().data ?? [];
  const running = pieces.find(({ state }) => state === "running");
  const number = search.get("n");
  const shown = number ? pieces.find((each) => String(each.number) === number) : (foremost(pieces) ?? pieces[0]);

  function show(piece?: Status) {
    const next = new URLSearchParams(search);
    next.delete("ask");
    if (piece) next.set("n", String(piece.number));
    setSearch(next, { replace: true });
  }

  function start() {
    if (running) show(running);
    else ask.mutate(limit ? Number(limit) : undefined, { onSettled: (started) => show(started) });
  }

  // `ask` leaves the address with the answer, so that a reload or the back button does not ask again.
  const wanted = search.has("ask");
  const begun = useRef(false);
  const startOnce = useEffectEvent(start);
  useEffect(() => {
    if (wanted && !begun.current) startOnce();
    begun.current = wanted;
  }, [wanted]);

  return (
    <>
      <form
        className="row advice-ask"
        onSubmit={(event) => {
          event.preventDefault();
          start();
        }}
      >
        <button className={shown ? undefined : "primary"} disabled={ask.isPending || running !== undefined}>
          Find better routes
        </button>
        <label className="row muted">
          changing at most
          <input
            type="number"
            min={1}
            max={999_999_999}
            placeholder="any"
            value={limit}
            onChange={(event) => setLimit(event.target.value)}
          />
          table entries
        </label>
      </form>
      {sources.includes("upload") && (
        <p className="banner" role="note">
          <strong>Weir assumes that this fabric routes statically,</strong> since its files do not say otherwise. If it
          routes adaptively, loading tables would turn that off.
        </p>
      )}
      <Refusal of={ask} />
      {wanted ? (
        <Notice title="Asking for advice…" />
      ) : shown ? (
        <Piece key={shown.number} status={shown} />
      ) : number ? (
        <Notice title={`This fabric has no advice ${number}`} />
      ) : (
        <Notice title="No advice has been asked for yet">
          Weir works out from the counters who sends to whom, looks for forwarding tables that suit that traffic, and
          checks them for lost routes and deadlock. Asking changes nothing in the fabric.
        </Notice>
      )}
      {!hasTables(shown) && guards.length > 0 && (
        <Panel title="Guards">
          <div className="panel-body">
            <Guards guards={guards} approved={pieces.some(isApproved)} />
          </div>
        </Panel>
      )}
      {pieces.some((each) => each !== shown) && <AdviceList pieces={pieces} shown={shown} />}
    </>
  );
}

function NoTables({ reason }: { reason: string }) {
  const { routingMode, provenance } = useFabric();
  const addresses = useAddresses();
  return (
    <Panel title="No route advice for this fabric">
      <div className="panel-body form">
        <p className="advice-lead">{reason}</p>
        {routingMode === "unknown" && provenance !== "simulated" && (
          <p>
            A dump of the tables does not show which is the case. If its routes are static, say so in{" "}
            <Link to={addresses.view("settings")}>its settings</Link>, or with <code>--routing-mode static</code>.
          </p>
        )}
        <p>
          <Link className="button primary" to={addresses.view("advice", { tab: "remedies" })}>
            See the remedies that need no tables
          </Link>
        </p>
      </div>
    </Panel>
  );
}

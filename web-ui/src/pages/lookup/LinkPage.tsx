import { ArrowLeftRight } from "lucide-react";
import { Link, useParams } from "react-router";
import { useDiagnosis, useHistory } from "../../api/queries";
import type { Link as Direction, FabricNode, Port } from "../../api/types";
import { HistoryChart } from "../../charts/HistoryChart";
import { Figure, Loaded, PageTitle, Panel } from "../../design/parts";
import { portKey, readPortKey, useAddresses } from "../../shell/address";
import { NodeName } from "../../shell/names";
import { gbps, nodeName, percent, portName, throughput } from "../../units/format";
import { WhatIfButton } from "../advice/WhatIfButton";
import { CableLife } from "../cables/CableLife";
import { CableStanding } from "../cables/CableStanding";
import { useCableHistory } from "../cables/queries";
import { CableEnds } from "./CableEnds";
import { LinkUsers } from "./LinkUsers";
import { Missing, ShowOnMap } from "./pieces";
import { useNode } from "./queries";
import { RelatedIncidents } from "./RelatedIncidents";
import { SignalPanel } from "./SignalPanel";
import { NoHistory } from "./TrafficCharts";
import { concerning, isMeasured, troublesOf, type Cabled } from "./troubles";
import { TroubleSummary } from "./TroubleSummary";

export function LinkPage() {
  const { link } = useParams();
  const port = readPortKey(link);
  if (port) return <LinkAt port={port} />;
  return <Missing title={`“${link}” names no link`}>A link's address is a node's GUID, a dash and a port.</Missing>;
}

function LinkAt({ port }: { port: Port }) {
  const absent = <Missing title={`There is no node ${port.guid}`}>It is not in this fabric at this time.</Missing>;
  return (
    <Loaded what="the link" query={useNode(port.guid)} absent={absent}>
      {({ node, ports }) => {
        const cable = ports.find(({ sending }) => sending.port === port.port);
        return cable ? <CabledPort {...{ node, cable }} /> : <EmptyPort {...{ node, port }} />;
      }}
    </Loaded>
  );
}

function CabledPort({ node, cable }: { node: FabricNode; cable: Cabled }) {
  const { sending, receiving } = cable;
  const addresses = useAddresses();
  const concerns = concerning([cable]);
  const diagnosis = useDiagnosis().data;
  const faults = diagnosis ? troublesOf(diagnosis, concerns).faults : [];
  const record = useCableHistory(sending).data?.cable;
  const expected = faults.find(({ kind }) => kind === "degraded")?.expectedGbps;
  return (
    <>
      <PageTitle
        title={`${portName(sending)} → ${portName(receiving)}`}
        marks={record && <CableStanding cable={record} />}
      >
        <Link className="button" to={addresses.link(receiving)}>
          <ArrowLeftRight /> Other direction
        </Link>
        <ShowOnMap what={{ link: portKey(sending) }} />
        <WhatIfButton guid={sending.guid} port={sending.port} />
      </PageTitle>
      <TroubleSummary noun="cable" concerns={concerns} measured={isMeasured([cable])} />
      <dl className="figures">
        <Figure
          label="Rate"
          value={gbps(sending.gbps)}
          note={
            expected ? `${cable.rate}, should be ${gbps(expected)}` : sending.gbps === null ? undefined : cable.rate
          }
          warning={Boolean(expected)}
        />
        <Utilization label="Utilization" of={sending} />
        <Figure label="Stall" value={percent(sending.stall)} note={sending.stallEstimated ? "estimated" : undefined} />
        <Marks of={sending} />
        <Utilization label="Utilization, other direction" of={receiving} />
        <Figure
          label="Stall, other direction"
          value={percent(receiving.stall)}
          note={receiving.stallEstimated ? "estimated" : undefined}
        />
        <Marks of={receiving} suffix=", other direction" />
      </dl>
      <div className="columns">
        <DirectionChart link={sending} title={`${nodeName(sending)} → ${nodeName(receiving)}`} />
        <DirectionChart link={receiving} title={`${nodeName(receiving)} → ${nodeName(sending)}`} />
      </div>
      <div className="columns">
        <CableEnds {...{ node, cable }} />
        <LinkUsers link={sending} />
      </div>
      <CableRecord port={sending} />
      <SignalPanel cable={cable} />
      <RelatedIncidents concerns={concerns} />
    </>
  );
}

function CableRecord({ port }: { port: Port }) {
  return (
    <Panel title="Record and repairs">
      <CableLife key={portKey(port)} port={port} />
    </Panel>
  );
}

function Utilization({ label, of: { utilization, gbps } }: { label: string; of: Direction }) {
  const note = utilization === null ? undefined : throughput(utilization, gbps);
  return <Figure {...{ label, note }} value={percent(utilization)} />;
}

/** Only what the link's ports count. */
function Marks({ of: link, suffix = "" }: { of: Direction; suffix?: string }) {
  return (
    <>
      {link.marked !== null && (
        <Figure
          label={`Marked${suffix}`}
          value={percent(link.marked)}
          note={link.markedEstimated ? "of packets, estimated" : "of packets"}
        />
      )}
      {Boolean(link.arrivedMarked) && (
        <Figure label={`Arrived marked${suffix}`} value={percent(link.arrivedMarked)} note="here or earlier" />
      )}
      {Boolean(link.notified) && (
        <Figure label={`Told to slow down${suffix}`} value={percent(link.notified)} note="notifications per packet" />
      )}
    </>
  );
}

function DirectionChart({ link, title }: { link: Port; title: string }) {
  const history = useHistory(link);
  const resolution = history.data?.resolution ?? "raw";
  return (
    <Panel
      title={title}
      className="lookup-chart"
      actions={resolution !== "raw" && <span className="muted">By the {resolution}</span>}
    >
      <Loaded what="the history" query={history}>
        {({ points }) => (points.length === 0 ? <NoHistory /> : <HistoryChart points={points} />)}
      </Loaded>
    </Panel>
  );
}

/** Incidents lead here when a cable has gone, so what is known of the port is still shown. */
function EmptyPort({ node, port }: { node: FabricNode; port: Port }) {
  const concerns = (other: Port) => portKey(other) === portKey(port);
  const diagnosis = useDiagnosis().data;
  const faulty = diagnosis && troublesOf(diagnosis, concerns).faults.length > 0;
  return (
    <>
      <PageTitle title={`${nodeName(node)} port ${port.port}`} />
      {faulty && <TroubleSummary noun="port" concerns={concerns} measured={false} />}
      <Panel title="Cable">
        <Missing title="This port has no cable at this time">
          Choose an earlier time, or see the other ports of <NodeName node={node} />.
        </Missing>
      </Panel>
      <CableRecord port={port} />
      <RelatedIncidents concerns={concerns} />
    </>
  );
}

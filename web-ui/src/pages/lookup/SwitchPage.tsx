import { Link, Navigate, useParams } from "react-router";
import { useImpacts } from "../../api/queries";
import type { Schema } from "../../api/types";
import { TimeChart, type Line } from "../../charts/TimeChart";
import { Figure, Loaded, PageTitle, Panel, Provenance } from "../../design/parts";
import { useAddresses } from "../../shell/address";
import { bandwidth, count, nodeName, percent, UNKNOWN } from "../../units/format";
import { WhatIfButton } from "../advice/WhatIfButton";
import { Missing, ShowOnMap } from "./pieces";
import { PortTable } from "./PortTable";
import { useImpactHistory, useNode } from "./queries";
import { RelatedIncidents } from "./RelatedIncidents";
import { NoHistory, TrafficCharts } from "./TrafficCharts";
import { carried, concerning, highest, highestStall, isMeasured, readGuid } from "./troubles";
import { TroubleSummary } from "./TroubleSummary";

export function SwitchPage() {
  const text = useParams().guid;
  const guid = readGuid(text);
  if (guid) return <SwitchAt guid={guid} />;
  return <Missing title={`“${text}” is no GUID`}>A switch's address ends in its node GUID.</Missing>;
}

function SwitchAt({ guid }: { guid: string }) {
  const addresses = useAddresses();
  const absent = (
    <>
      <Missing title={`There is no switch ${guid}`}>It is not in this fabric at this time.</Missing>
      <RelatedIncidents concerns={concerning([], [guid])} />
    </>
  );
  return (
    <Loaded what="the switch" query={useNode(guid)} absent={absent}>
      {(found) =>
        found.node.kind === "switch" ? <Switch {...found} /> : <Navigate replace to={addresses.host(guid)} />
      }
    </Loaded>
  );
}

function Switch({ node, portCount, ports }: Schema<"NodePortsJson">) {
  const { guid } = node;
  const concerns = concerning(ports, [guid]);
  const sending = ports.map((port) => port.sending);
  return (
    <>
      <PageTitle title={`Switch ${nodeName(node)}`} marks={<code className="muted">{guid}</code>}>
        <ShowOnMap what={{ switch: guid }} />
        <WhatIfButton guid={guid} />
      </PageTitle>
      <TroubleSummary noun="switch" concerns={concerns} measured={isMeasured(ports)} />
      <dl className="figures">
        <Figure label="Cabled ports" value={count(ports.length)} note={portCount ? `of ${portCount}` : undefined} />
        <Figure label="Sending" value={bandwidth(carried(sending))} />
        <Figure label="Highest utilization" value={percent(highest(sending.map((link) => link.utilization)))} />
        <Figure label="Highest stall, either way" value={percent(highestStall(ports))} />
        <Figure label="LID" value={String(node.lid ?? UNKNOWN)} />
      </dl>
      <div className="columns">
        <TrafficCharts of={{ kind: "switch", key: guid }} />
        <ImpactChart guid={guid} />
      </div>
      <Panel title="Ports">
        <PortTable label="The ports of the switch" rows={ports} />
      </Panel>
      <RelatedIncidents concerns={concerns} />
    </>
  );
}

const IMPACTS: Line<Schema<"ImpactPointJson">>[] = [
  { label: "Local", color: "series-1", value: ({ impact }) => impact.localImpact },
  { label: "Global", color: "series-4", value: ({ impact }) => impact.globalImpact },
];

const linkRates = (value: number | null) => (value === null ? UNKNOWN : `${value.toFixed(2)}×`);

function ImpactChart({ guid }: { guid: string }) {
  return (
    <Panel
      title="TPR impacts, in link rates"
      className="lookup-chart"
      marks={useImpacts().data?.provenance !== "simulated" && <Provenance of="estimated" />}
      actions={<Link to={useAddresses().view("tpr", { switch: guid })}>Regions</Link>}
    >
      <Loaded what="the impacts" query={useImpactHistory(guid)} absent={<NoHistory />}>
        {(points) =>
          points.every(({ impact }) => impact.localImpact === null && impact.globalImpact === null) ? (
            <NoHistory />
          ) : (
            <TimeChart label="TPR impacts over time" points={points} lines={IMPACTS} format={linkRates} />
          )
        }
      </Loaded>
    </Panel>
  );
}

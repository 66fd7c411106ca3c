import { Command } from "../../design/Command";
import { Panel } from "../../design/parts";

type Steps = [purpose: string, command: string][];

const DUMPS: Steps = [
  ["The cables, for the map, the structure and slow links", "ibnetdiscover > cables.txt"],
  ["The forwarding tables, for paths and the check of the routes", "dump_fts > tables.txt"],
  ["Or both, with a sweep of counters", "ibdiagnet --routing -o ibdiagnet"],
];

const SOURCES: Steps = [
  ["On a host of the fabric, read its counters", "./weir serve --source perfquery"],
  [
    "From another host, send counters to the Kafka that this Weir reads",
    "./weir collect --source perfquery --kafka HOST:PORT",
  ],
  ["With no hardware, watch a simulated cluster", "./weir serve --demo"],
];

function Guide({ title, steps, testId }: { title: string; steps: Steps; testId?: string }) {
  return (
    <Panel title={title} testId={testId}>
      <div className="panel-body stack">
        {steps.map(([purpose, command]) => (
          <div key={command}>
            <p className="purpose muted">{purpose}</p>
            <Command text={command} />
          </div>
        ))}
      </div>
    </Panel>
  );
}

export const WhatToCollect = () => <Guide title="Make dumps on a host of the fabric" steps={DUMPS} />;

export const Connect = () => <Guide title="Or watch a fabric live" steps={SOURCES} testId="no-source" />;

import type { Schema } from "../../api/types";
import { Badge, Loaded, Panel } from "../../design/parts";
import { portKey } from "../../shell/address";
import { LinkName } from "../../shell/names";
import { count, counted } from "../../units/format";
import { useCheck } from "./queries";

type Safety = Schema<"SafetyJson">;

export function TablesCheck() {
  const check = useCheck();
  return (
    <Panel title="Forwarding tables in force" testId="tables-check" marks={check.data && <Verdict of={check.data} />}>
      <Loaded what="the check of the tables" query={check}>
        {(found) => (
          <div className="panel-body stack">
            {"obstacle" in found ? <p>{found.obstacle}</p> : <Found safety={found} />}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function Verdict({ of }: { of: Safety | { obstacle: string } }) {
  if ("obstacle" in of) return <Badge>Not checked</Badge>;
  if (of.unreachable > 0 || of.creditLoop) return <Badge tone="bad">Unsafe</Badge>;
  return of.unchecked.length > 0 ? <Badge tone="warning">Checked in part</Badge> : <Badge tone="good">Safe</Badge>;
}

function Found({ safety }: { safety: Safety }) {
  const { unreachable, looping, creditLoop, loop, examples, unchecked } = safety;
  return (
    <>
      <p>
        {unreachable > 0
          ? `No route delivers for ${counted(unreachable, "pair")} of host ports.`
          : `Every host reaches every other${unchecked.length > 0 ? " that could be checked" : ""}.`}{" "}
        {looping > 0 && `For ${count(looping)} of them, packets circle for ever. `}
        {creditLoop
          ? "These links form a credit loop, which can deadlock:"
          : "Traffic between hosts forms no credit loop."}
      </p>
      {loop.length > 0 && (
        <ol>
          {loop.map((link) => (
            <li key={portKey(link)}>
              <LinkName end={{ ...link, label: null }} peer={link.to} />
            </li>
          ))}
        </ol>
      )}
      <Lines title="Examples of routes that fail" lines={examples} open={unreachable > 0} />
      <Lines title="Left out of the check" lines={unchecked} />
      <p className="muted">
        {unreachable === 0 &&
          safety.unreachableAnywhere > 0 &&
          `Counting switches too, ${counted(safety.unreachableAnywhere, "route")} would not deliver. `}
        {!creditLoop && safety.creditLoopAnywhere && "With traffic from and to switches, there is a credit loop. "}
        The check covers the latest static routes, on one virtual lane.
      </p>
    </>
  );
}

function Lines({ title, lines, open }: { title: string; lines: string[]; open?: boolean }) {
  if (lines.length === 0) return null;
  return (
    <details open={open}>
      <summary>{title}</summary>
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </details>
  );
}

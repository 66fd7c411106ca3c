import { Download } from "lucide-react";
import { urlOf } from "../../api/client";
import { Command } from "../../design/Command";
import { Choice, Panel } from "../../design/parts";
import { useOption } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import type { Advice } from "./queries";

const WAYS = {
  apply: { label: "Load the tables" },
  back: { label: "Go back" },
  cautious: { label: "The cautious way, without tables" },
};

const GUID_FILES = ["roots", "compute", "io"] as const;

/** What to type on the subnet managers. */
export function Steps({ number, steps }: { number: number; steps: NonNullable<Advice["steps"]> }) {
  const [way, choose] = useOption("steps", WAYS, "apply");
  const { id } = useFabric();
  return (
    <Panel
      title="Commands for OpenSM"
      className="advice-steps"
      actions={<Choice label="Steps" options={WAYS} value={way} onChange={choose} />}
    >
      <div className="panel-body form">
        {way === "cautious" && (
          <div className="row">
            {GUID_FILES.map((kind) => (
              <a
                key={kind}
                className="button"
                href={urlOf("/api/v1/fabrics/{id}/advice/{number}/guids/{kind}", { path: { id, number, kind } })}
                download
              >
                <Download /> {kind}.guids
              </a>
            ))}
          </div>
        )}
        <ol>
          {steps[way].map(({ text, command }) => (
            <li key={text}>
              <p>{text}</p>
              {command && <Command text={command} />}
            </li>
          ))}
        </ol>
      </div>
    </Panel>
  );
}

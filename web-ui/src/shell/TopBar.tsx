import { Moon, Sun } from "lucide-react";
import { Link, useNavigate } from "react-router";
import type { Connection } from "../api/live";
import type { Fabric } from "../api/types";
import { EstimatedStall, Provenance } from "../design/parts";
import { chooseTheme, useTheme } from "../design/theme";
import { fabricPath } from "./address";
import { Account } from "./Login";
import { Search } from "./Search";

const CONNECTIONS: Record<Connection, string> = {
  connecting: "Connecting…",
  live: "Connected",
  disconnected: "Disconnected",
};

interface Props {
  fabrics: Fabric[];
  fabric: Fabric | undefined;
  connection: Connection;
}

export function TopBar({ fabrics, fabric, connection }: Props) {
  const navigate = useNavigate();
  const otherTheme = useTheme() === "dark" ? "light" : "dark";
  const themeLabel = `${otherTheme === "light" ? "Light" : "Dark"} theme`;
  return (
    <header className="top-bar">
      <title>{fabric ? `${fabric.name} · Weir` : "Weir"}</title>
      <h1>
        <Link to="/">
          <img src="weir.svg" alt="" width={24} height={24} />
          Weir
        </Link>
      </h1>
      {fabrics.length > 0 && (
        <label>
          <span className="muted">Fabric</span>
          <select value={fabric?.id ?? ""} onChange={(event) => void navigate(fabricPath(event.target.value))}>
            {!fabric && (
              <option value="" disabled>
                Choose…
              </option>
            )}
            {fabrics.map((each) => (
              <option key={each.id} value={each.id}>
                {each.name}
              </option>
            ))}
          </select>
        </label>
      )}
      {fabric && <Provenance of={fabric.provenance} />}
      <EstimatedStall when={fabric?.stallEstimated} />
      {fabric && <Search key={fabric.id} />}
      <span className={`connection ${connection}`} role="status" data-testid="connection">
        {CONNECTIONS[connection]}
      </span>
      <button className="icon" aria-label={themeLabel} title={themeLabel} onClick={() => chooseTheme(otherTheme)}>
        {otherTheme === "light" ? <Sun /> : <Moon />}
      </button>
      <Account />
    </header>
  );
}

import { useState } from "react";
import { NavLink } from "react-router";
import { useHasRole } from "../api/session";
import type { Fabric } from "../api/types";
import { useAddresses } from "./address";
import { FabricContext } from "./fabric";
import { FABRIC_VIEWS, TOOLS, type View } from "./views";

/** While a tool is on screen, the entries of a fabric lead back to the one last seen. */
export function SideBar({ fabrics, fabric }: { fabrics: Fabric[]; fabric: Fabric | undefined }) {
  const [lastId, setLastId] = useState(fabric?.id);
  if (fabric && fabric.id !== lastId) setLastId(fabric.id);
  const isAdmin = useHasRole("admin");
  const listed = fabric ?? fabrics.find(({ id }) => id === lastId) ?? fabrics[0];
  return (
    <nav className="side-bar" aria-label="Views">
      <FabricContext value={listed}>{listed && <FabricEntries />}</FabricContext>
      <Entries views={TOOLS.filter(({ forAdmins }) => isAdmin || !forAdmins)} address={(path) => `/${path}`} />
    </nav>
  );
}

function FabricEntries() {
  return <Entries views={FABRIC_VIEWS} address={useAddresses().view} />;
}

function Entries({ views, address }: { views: View[]; address: (path: string) => string }) {
  return (
    <ul>
      {views.map(
        ({ path, menu }) =>
          menu && (
            <li key={path}>
              <NavLink to={address(path.split("/")[0]!)} title={menu.label}>
                <menu.Icon />
                <span>{menu.label}</span>
              </NavLink>
            </li>
          ),
      )}
    </ul>
  );
}

import {
  Briefcase,
  Cable,
  Columns2,
  FlaskConical,
  Gauge,
  Grid3x3,
  Layers,
  LayoutDashboard,
  Lightbulb,
  Network,
  Siren,
  Upload,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { AdvicePage } from "../pages/advice/AdvicePage";
import { CablesPage } from "../pages/cables/CablesPage";
import { CapacityPage } from "../pages/capacity/CapacityPage";
import { ComparePage } from "../pages/compare/ComparePage";
import { ImportPage } from "../pages/import/ImportPage";
import { IncidentsPage } from "../pages/incidents/IncidentsPage";
import { HostPage } from "../pages/lookup/HostPage";
import { JobPage } from "../pages/lookup/JobPage";
import { JobsPage } from "../pages/lookup/JobsPage";
import { LinkPage } from "../pages/lookup/LinkPage";
import { SwitchPage } from "../pages/lookup/SwitchPage";
import { MapPage } from "../pages/map/MapPage";
import { OverviewPage } from "../pages/overview/OverviewPage";
import { SimulatePage } from "../pages/simulate/SimulatePage";
import { StructurePage } from "../pages/structure/StructurePage";
import { TprPage } from "../pages/tpr/TprPage";

export interface View {
  /** A route pattern, below the fabric's address for the views of a fabric. */
  path: string;
  Page: ComponentType;
  /** Its entry in the side bar, at the path's first part. A view that is reached from others has none. */
  menu?: { label: string; Icon: LucideIcon };
  /** It does not depend on the shared time, so the time bar is left out. */
  timeless?: boolean;
}

/** The first is a fabric's front page. */
export const FABRIC_VIEWS: View[] = [
  { path: "overview", Page: OverviewPage, menu: { label: "Overview", Icon: LayoutDashboard } },

  { path: "map", Page: MapPage, menu: { label: "Map", Icon: Network } },

  { path: "jobs", Page: JobsPage, menu: { label: "Jobs", Icon: Briefcase } },
  { path: "jobs/:job", Page: JobPage },
  { path: "links/:link", Page: LinkPage },
  { path: "switches/:guid", Page: SwitchPage },
  { path: "hosts/:guid", Page: HostPage },

  { path: "incidents", Page: IncidentsPage, menu: { label: "Incidents", Icon: Siren } },
  { path: "cables", Page: CablesPage, menu: { label: "Cables", Icon: Cable } },

  { path: "advice", Page: AdvicePage, menu: { label: "Advice", Icon: Lightbulb }, timeless: true },

  { path: "structure", Page: StructurePage, menu: { label: "Structure", Icon: Layers } },
  { path: "capacity", Page: CapacityPage, menu: { label: "Capacity", Icon: Gauge } },
  { path: "tpr", Page: TprPage, menu: { label: "TPR", Icon: Grid3x3 } },
];

/** The views that need no fabric. */
export const TOOLS: View[] = [
  { path: "simulate", Page: SimulatePage, menu: { label: "Simulate", Icon: FlaskConical } },
  { path: "compare", Page: ComparePage, menu: { label: "Compare", Icon: Columns2 } },

  { path: "import", Page: ImportPage, menu: { label: "Add data", Icon: Upload } },
];

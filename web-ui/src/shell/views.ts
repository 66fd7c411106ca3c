import {
  Activity,
  Briefcase,
  Cable,
  Columns2,
  Crown,
  FileText,
  FlaskConical,
  Gauge,
  Grid3x3,
  KeyRound,
  Layers,
  LayoutDashboard,
  Lightbulb,
  Network,
  Server,
  Settings,
  Siren,
  Upload,
  type LucideIcon,
} from "lucide-react";
import { lazy, type ComponentType } from "react";

/** A view's code is fetched when the view is first opened. */
const page = <Name extends string>(name: Name, load: () => Promise<Record<NoInfer<Name>, ComponentType>>) =>
  lazy(async () => ({ default: (await load())[name] }));

const AccessPage = page("AccessPage", () => import("../pages/access/AccessPage"));
const AdvicePage = page("AdvicePage", () => import("../pages/advice/AdvicePage"));
const CablesPage = page("CablesPage", () => import("../pages/cables/CablesPage"));
const CapacityPage = page("CapacityPage", () => import("../pages/capacity/CapacityPage"));
const ComparePage = page("ComparePage", () => import("../pages/compare/ComparePage"));
const HostsPage = page("HostsPage", () => import("../pages/hosts/HostsPage"));
const ImportPage = page("ImportPage", () => import("../pages/import/ImportPage"));
const IncidentsPage = page("IncidentsPage", () => import("../pages/incidents/IncidentsPage"));
const HostPage = page("HostPage", () => import("../pages/lookup/HostPage"));
const JobPage = page("JobPage", () => import("../pages/lookup/JobPage"));
const JobsPage = page("JobsPage", () => import("../pages/lookup/JobsPage"));
const LinkPage = page("LinkPage", () => import("../pages/lookup/LinkPage"));
const SwitchPage = page("SwitchPage", () => import("../pages/lookup/SwitchPage"));
const ManagerPage = page("ManagerPage", () => import("../pages/manager/ManagerPage"));
const MapPage = page("MapPage", () => import("../pages/map/MapPage"));
const OverviewPage = page("OverviewPage", () => import("../pages/overview/OverviewPage"));
const ReportPage = page("ReportPage", () => import("../pages/report/ReportPage"));
const SettingsPage = page("SettingsPage", () => import("../pages/settings/SettingsPage"));
const SimulatePage = page("SimulatePage", () => import("../pages/simulate/SimulatePage"));
const StatusPage = page("StatusPage", () => import("../pages/status/StatusPage"));
const StructurePage = page("StructurePage", () => import("../pages/structure/StructurePage"));
const TprPage = page("TprPage", () => import("../pages/tpr/TprPage"));

export interface View {
  /** A route pattern, below the fabric's address for the views of a fabric. */
  path: string;
  Page: ComponentType;
  /** Its entry in the side bar, at the path's first part. A view that is reached from others has none. */
  menu?: { label: string; Icon: LucideIcon };
  /** It does not depend on the shared time, so the time bar is left out. */
  timeless?: boolean;
  /** The side bar lists it only for someone who has logged in as an admin. */
  forAdmins?: boolean;
}

/** The first is a fabric's front page. */
export const FABRIC_VIEWS: View[] = [
  { path: "overview", Page: OverviewPage, menu: { label: "Overview", Icon: LayoutDashboard } },
  { path: "map", Page: MapPage, menu: { label: "Map", Icon: Network } },
  { path: "jobs", Page: JobsPage, menu: { label: "Jobs", Icon: Briefcase } },
  { path: "jobs/:job", Page: JobPage },
  { path: "links/:link", Page: LinkPage },
  { path: "switches/:guid", Page: SwitchPage },
  { path: "hosts", Page: HostsPage, menu: { label: "Hosts", Icon: Server } },
  { path: "hosts/:host", Page: HostPage },
  { path: "incidents", Page: IncidentsPage, menu: { label: "Incidents", Icon: Siren } },
  { path: "cables", Page: CablesPage, menu: { label: "Cables", Icon: Cable } },
  { path: "manager", Page: ManagerPage, menu: { label: "Manager", Icon: Crown } },
  { path: "advice", Page: AdvicePage, menu: { label: "Advice", Icon: Lightbulb } },
  { path: "report", Page: ReportPage, menu: { label: "Report", Icon: FileText }, timeless: true },
  { path: "structure", Page: StructurePage, menu: { label: "Structure", Icon: Layers } },
  { path: "capacity", Page: CapacityPage, menu: { label: "Capacity", Icon: Gauge } },
  { path: "tpr", Page: TprPage, menu: { label: "TPR", Icon: Grid3x3 } },
  { path: "settings", Page: SettingsPage, menu: { label: "Settings", Icon: Settings }, timeless: true },
];

/** The views that need no fabric. */
export const TOOLS: View[] = [
  { path: "simulate", Page: SimulatePage, menu: { label: "Simulate", Icon: FlaskConical } },
  { path: "compare", Page: ComparePage, menu: { label: "Compare", Icon: Columns2 } },
  { path: "import", Page: ImportPage, menu: { label: "Add data", Icon: Upload } },
  { path: "access", Page: AccessPage, menu: { label: "Access", Icon: KeyRound }, forAdmins: true },
  { path: "status", Page: StatusPage, menu: { label: "Status", Icon: Activity } },
];

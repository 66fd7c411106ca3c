import "./advice.css";
import { Choice, PageTitle } from "../../design/parts";
import { useParameter } from "../../shell/address";
import { useFabric } from "../../shell/fabric";
import { Remedies } from "./Remedies";
import { RoleEditor } from "./RoleEditor";
import { RouteAdvice } from "./RouteAdvice";
import { whyNoTables } from "./story";

const TABS = {
  routes: { label: "Routes", Tab: RouteAdvice },
  remedies: { label: "Remedies", Tab: Remedies },
  roles: { label: "Host roles", Tab: RoleEditor },
};

/** What to change, and whether it is safe. */
export function AdvicePage() {
  const fabric = useFabric();
  const [named, choose] = useParameter("tab");
  const [ask] = useParameter("ask");
  const fallback = whyNoTables(fabric) && !ask ? "remedies" : "routes";
  const tab = Object.hasOwn(TABS, named) ? (named as keyof typeof TABS) : fallback;
  const { Tab } = TABS[tab];
  return (
    <>
      <PageTitle
        title="Advice"
        marks={<Choice label="Kind of advice" options={TABS} value={tab} onChange={choose} />}
      />
      <Tab />
    </>
  );
}

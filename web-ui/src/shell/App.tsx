import "./shell.css";
import { Suspense } from "react";
import { Link, matchPath, Navigate, Route, Routes, useLocation, useMatch } from "react-router";
import { useLiveFeed } from "../api/live";
import { useFabrics } from "../api/queries";
import type { Fabric } from "../api/types";
import { Notice, Pending } from "../design/parts";
import { StageBanner } from "../pages/status/StageBanner";
import { TimeBar } from "../time/TimeBar";
import { isTopologyOnly } from "../time/timeline";
import { fabricPath } from "./address";
import { CrashBoundary } from "./CrashBoundary";
import { FabricContext } from "./fabric";
import { SideBar } from "./SideBar";
import { TopBar } from "./TopBar";
import { FABRIC_VIEWS, TOOLS } from "./views";

/** The frame around every view, and the addresses of the views. */
export function App() {
  const connection = useLiveFeed();
  const fabrics = useFabrics();
  const { pathname } = useLocation();
  const { id, "*": rest } = useMatch("fabrics/:id/*")?.params ?? {};
  const fabric = fabrics.data?.find((each) => each.id === id);
  const view = FABRIC_VIEWS.find(({ path }) => matchPath(path, `/${rest}`));
  return (
    <FabricContext value={fabric}>
      <div className="shell">
        <TopBar fabrics={fabrics.data ?? []} fabric={fabric} connection={connection} />
        <SideBar fabrics={fabrics.data ?? []} fabric={fabric} />
        <main>
          {fabric && view && !view.timeless && !isTopologyOnly(fabric) && <TimeBar key={fabric.id} />}
          <div className="view">
            {connection === "disconnected" && fabrics.data && (
              <p className="banner bad" role="alert">
                <strong>Disconnected from Weir.</strong> What you see may be out of date. Reconnecting…
              </p>
            )}
            {pathname !== "/status" && <StageBanner />}
            <CrashBoundary key={pathname}>
              {fabrics.data ? (
                <Suspense fallback={<Notice title="Loading the view…" />}>
                  <Views first={fabrics.data[0]} id={id} fabric={fabric} />
                </Suspense>
              ) : (
                <Pending what="the fabrics" query={fabrics} />
              )}
            </CrashBoundary>
          </div>
        </main>
      </div>
    </FabricContext>
  );
}

function Views({ first, id, fabric }: { first?: Fabric; id?: string; fabric?: Fabric }) {
  if (id !== undefined && !fabric) return <NotFound title={`There is no fabric “${id}”`} />;
  const Welcome = TOOLS.find(({ path }) => path === "import")!.Page;
  return (
    <Routes>
      <Route index element={first ? <Navigate replace to={fabricPath(first.id)} /> : <Welcome />} />
      <Route path="fabrics/:id">
        <Route index element={<Navigate replace to={FABRIC_VIEWS[0]!.path} />} />
        {FABRIC_VIEWS.map(({ path, Page }) => (
          <Route key={path} path={path} element={<Page />} />
        ))}
      </Route>
      {TOOLS.map(({ path, Page }) => (
        <Route key={path} path={path} element={<Page />} />
      ))}
      <Route path="*" element={<NotFound title="There is no such page" />} />
    </Routes>
  );
}

function NotFound({ title }: { title: string }) {
  return (
    <Notice title={title}>
      <Link to="/">Go to the front page</Link>
    </Notice>
  );
}

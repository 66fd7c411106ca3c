import "@fontsource-variable/inter/wght.css";
import "./design/tokens.css";
import "./design/base.css";
import "./design/layout.css";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { HashRouter } from "react-router";
import { App } from "./shell/App";
import { RequireLogin } from "./shell/Login";

// A cluster's network is often cut off from the internet, which browsers may report as being offline.
const queries = new QueryClient({ defaultOptions: { queries: { retry: 1, networkMode: "always" } } });

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <HashRouter>
        <RequireLogin>
          <App />
        </RequireLogin>
      </HashRouter>
    </QueryClientProvider>
  </StrictMode>,
);

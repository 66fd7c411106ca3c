import "./report.css";
import { useQuery } from "@tanstack/react-query";
import { Download, ExternalLink } from "lucide-react";
import { api, body, urlOf } from "../../api/client";
import { Choice, Loaded, PageTitle, Panel, Provenance } from "../../design/parts";
import { useOption } from "../../shell/address";
import { useFabric } from "../../shell/fabric";

const PERIODS = {
  "1d": { label: "Day" },
  "7d": { label: "Week" },
  "30d": { label: "30 days" },
  "91d": { label: "Quarter" },
  "365d": { label: "Year" },
};

const SCOPES = { one: { label: "This fabric" }, all: { label: "Whole site" } };

/** The way to the manager's report, which is a page of its own so that it can be printed and sent. */
export function ReportPage() {
  const fabric = useFabric();
  const [period, setPeriod] = useOption("period", PERIODS, "7d");
  const [scope, setScope] = useOption("scope", SCOPES, "one");
  const query = fabric.replay
    ? { fabric: fabric.id }
    : { fabric: scope === "one" ? fabric.id : undefined, from: `-${period}` };
  const report = useQuery({
    queryKey: ["report", query],
    queryFn: ({ signal }) => body(api.GET("/api/v1/report", { params: { query }, signal })),
  });
  const html = urlOf("/api/v1/report.html", { query });
  return (
    <>
      <PageTitle title="Report" marks={report.data && <Provenance of={report.data.provenance} />}>
        {!fabric.replay && (
          <>
            <Choice label="Fabrics" options={SCOPES} value={scope} onChange={setScope} />
            <Choice label="Period" options={PERIODS} value={period} onChange={setPeriod} />
          </>
        )}
      </PageTitle>
      <Loaded what="the report" query={report}>
        {({ summary: [headline, ...more], assumption, to }) => (
          <Panel title="In short" className="report" testId="report">
            <p className="report-headline">{headline}</p>
            <p>{more.join(" ")}</p>
            <p className="muted">
              {assumption} The whole report has the losses by cause and by week, the worst jobs and cables, what was
              repaired, and what advice gained.
            </p>
            <p className="report-links">
              <a className="button" href={html} target="_blank" rel="noreferrer">
                <ExternalLink /> Open the report
              </a>
              <a className="button" href={html} download={`weir-report-${to.slice(0, 10)}.html`}>
                <Download /> Save as HTML
              </a>
              <a
                className="button"
                href={urlOf("/api/v1/report", { query })}
                download={`weir-report-${to.slice(0, 10)}.json`}
              >
                <Download /> Save as JSON
              </a>
            </p>
          </Panel>
        )}
      </Loaded>
    </>
  );
}

package weir.server.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.json.site.SiteReportJson;
import weir.monitor.report.SiteReports;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;
import weir.server.report.ReportPage;

/** The report on a period, for a manager. */
@Path("/api/v1")
@Tag(name = "Site")
@Limited(RequestClass.PERIOD)
public class ReportResource {
    private final SiteReports reports;

    ReportResource(SiteReports reports) {
        this.reports = reports;
    }

    /** Which fabrics and which period. */
    public static class ReportQuery {
        @QueryParam("fabric")
        @Parameter(description = "By default the site's own fabrics together")
        @Nullable
        FabricId fabric;

        @QueryParam("from")
        @Parameter(description = "By default a week before the end, or a recording's start")
        @Nullable
        Instant from;

        @QueryParam("to")
        @Parameter(description = "By default now, or a recording's end")
        @Nullable
        Instant to;
    }

    @GET
    @Path("report")
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(
            summary = "GPU-hours lost by cause and by week, the worst jobs and cables, repairs, and what advice gained")
    public SiteReportJson siteReport(@BeanParam ReportQuery query) {
        return SiteReportJson.of(reports.make(query.fabric, query.from, query.to));
    }

    @GET
    @Path("report.html")
    @Produces(MediaType.TEXT_HTML)
    @Operation(summary = "The same as one page with plots, which needs no other file")
    public String siteReportPage(@BeanParam ReportQuery query, @Context RoutingContext context) {
        String page = ReportPage.of(siteReport(query));
        // In place of the policy of Weir's own page, which forbids a style within the document.
        context.response().putHeader("Content-Security-Policy", ReportPage.POLICY);
        return page;
    }
}

package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.OverallState;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.json.Json;
import weir.json.advice.AdviceStatusJson;
import weir.json.analysis.SubnetManagerJson;
import weir.json.operation.FabricJson;
import weir.json.operation.HostListsJson;
import weir.json.operation.IncidentJson;
import weir.json.operation.PipelineJson;
import weir.json.site.FabricSummaryJson;
import weir.json.site.FabricSummaryJson.CableCountJson;
import weir.json.site.FabricSummaryJson.FaultsSummaryJson;
import weir.json.site.FabricSummaryJson.HostsSummaryJson;
import weir.json.site.FabricSummaryJson.IncidentsSummaryJson;
import weir.json.site.FabricSummaryJson.JobsSummaryJson;
import weir.json.site.SiteStatusJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.Advisories;
import weir.monitor.cables.CableRecords;
import weir.monitor.hosts.HostCheck;
import weir.monitor.hosts.HostChecks;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.pipeline.PipelineStage;
import weir.monitor.pipeline.StageState;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.serve.Housekeeping;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;
import weir.store.SilenceTable.StoredSilence;
import weir.store.StoreException;

/** Everything that an operator looks at first, in one answer. It gathers what the other routes say, and judges nothing. */
@Path("/api/v1/status")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Site")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class StatusResource {
    private static final int MOST_INCIDENTS = 10_000;

    private final LiveFabrics live;
    private final Queries queries;
    private final Replays replays;
    private final Incidents incidents;
    private final CableRecords cables;
    private final HostChecks hosts;
    private final Advisories advisories;
    private final Pipeline pipeline;
    private final Housekeeping housekeeping;

    StatusResource(
            LiveFabrics live,
            Queries queries,
            Replays replays,
            Incidents incidents,
            CableRecords cables,
            HostChecks hosts,
            Advisories advisories,
            Pipeline pipeline,
            Housekeeping housekeeping) {
        this.live = live;
        this.queries = queries;
        this.replays = replays;
        this.incidents = incidents;
        this.cables = cables;
        this.hosts = hosts;
        this.advisories = advisories;
        this.pipeline = pipeline;
        this.housekeeping = housekeeping;
    }

    @GET
    @Operation(
            summary =
                    "Weir's stages, and each fabric's data, jobs, incidents, cables, hosts, subnet manager and advice",
            description = "It answers also while the database is away, with null for what only that knows.")
    public SiteStatusJson siteStatus(
            @QueryParam("fabric") @Parameter(description = "The default is every watched fabric") @Nullable
                    FabricId fabric,
            @BeanParam PeriodQuery period) {
        List<FabricStatus> all = List.copyOf(live.all());
        boolean watches = all.stream().anyMatch(it -> !it.isRecording());
        List<FabricStatus> shown = fabric != null
                ? List.of(live.require(fabric))
                : all.stream().filter(it -> !watches || !it.isRecording()).toList();
        return new SiteStatusJson(
                Nanos.toInstant(Nanos.now()),
                PipelineJson.of(pipeline.report(), housekeeping.diskUse()),
                shown.stream().map(it -> summary(it.id(), period)).toList(),
                all.stream()
                        .filter(it -> fabric == null && watches && it.isRecording())
                        .map(it -> it.id().value())
                        .toList());
    }

    private FabricSummaryJson summary(FabricId id, PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        FabricStatus status = query.status();
        Report report = null;
        OverallState state;
        try {
            report = query.report();
            state = query.overall(report);
        } catch (RefusedException | StoreException e) {
            if (e instanceof RefusedException refused && refused.reason() != RefusedException.Reason.NOT_FOUND) {
                throw e;
            }
            state = new OverallState(OverallState.Level.CANNOT_TELL, String.valueOf(e.getMessage()));
        }
        Optional<Report> known =
                state.level() == OverallState.Level.STALE ? Optional.empty() : Optional.ofNullable(report);
        long latest = status.slot().startNanos();
        return new FabricSummaryJson(
                FabricJson.of(status, stored(query::firstSweepNanos).orElse(latest), replays.find(id)),
                state,
                status.isRecording() ? null : Json.figure(Nanos.toSeconds(Math.max(0, Nanos.now() - latest))),
                known.filter(it -> !query.hasOneSweep())
                        .map(it -> JobsSummaryJson.of(it.diagnosis()))
                        .orElse(null),
                stored(() -> incidents(status, period)).orElse(null),
                known.map(FaultsSummaryJson::of).orElse(null),
                CableCountJson.of(
                        cables.of(id).stream().map(it -> it.asOf(period.range().toNanos()))),
                known.map(it -> hosts.lists(new HostChecks.Question(id, period.from, period.to)))
                        .filter(HostCheck.Lists::current)
                        .map(lists -> HostsSummaryJson.of(HostListsJson.of(lists)))
                        .orElse(null),
                known.map(it -> SubnetManagerJson.of(query.managers())).orElse(null),
                advisories.list(id).stream()
                        .filter(AdviceStanding::isCurrent)
                        .map(AdviceStatusJson::of)
                        .toList());
    }

    private IncidentsSummaryJson incidents(FabricStatus status, PeriodQuery period) {
        boolean now = period.from == null && period.to == null && status.whole() == null;
        TimeRange range = period.from == null && period.to != null
                ? new TimeRange(Nanos.of(period.to), Nanos.of(period.to))
                : period.range();
        List<StoredSilence> silences = incidents.silences(status.id());
        return IncidentsSummaryJson.of(
                incidents.list(status.id(), range, now ? true : null, null, MOST_INCIDENTS).stream()
                        .map(stored -> IncidentJson.of(stored, silences))
                        .toList());
    }

    /** The status matters most when something is down, so it does not wait for a database that is known to be. */
    private <T> Optional<T> stored(Supplier<T> question) {
        if (pipeline.report().state(PipelineStage.DATABASE) == StageState.FAILING) {
            return Optional.empty();
        }
        try {
            return Optional.of(question.get());
        } catch (StoreException away) {
            return Optional.empty();
        }
    }
}

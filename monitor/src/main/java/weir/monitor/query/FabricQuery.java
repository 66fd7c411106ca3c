package weir.monitor.query;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.PeakedFrame;
import weir.analytics.health.FaultSpan;
import weir.analytics.incidents.Kinds;
import weir.analytics.load.TotalPoint;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.OverallState;
import weir.analytics.report.Report;
import weir.analytics.signal.PortSignal;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.ErrorCounts;
import weir.monitor.history.History;
import weir.monitor.history.LinkHistory;
import weir.monitor.history.NodeTraffic;
import weir.monitor.history.NodesAndJobs;
import weir.monitor.history.PastReports;
import weir.monitor.history.Totals;
import weir.monitor.replay.Exports;

/** One fabric, at one moment or over one period. A time without a sweep is refused, never answered with "nothing". */
public final class FabricQuery {
    /** How far a chart or a list of jobs reaches back from a moment. */
    private static final Duration CHART = Duration.ofMinutes(15);

    /** The same for sums over time, such as hours of saturation. */
    private static final Duration SUMS = Duration.ofHours(1);

    record Sources(History history, PastReports past, Totals totals, Exports exports) {}

    private final FabricStatus status;
    private final Sources sources;
    private final @Nullable TimeRange period;
    private final long endNanos;
    private final boolean live;
    private final boolean whole;

    FabricQuery(FabricStatus status, @Nullable Long fromNanos, @Nullable Long toNanos, Sources sources) {
        this.status = status;
        this.sources = sources;
        long latest = status.slot().startNanos();
        endNanos = toNanos != null ? toNanos : Math.max(latest, Objects.requireNonNullElse(fromNanos, latest));
        boolean timeless = fromNanos == null && toNanos == null;
        period = fromNanos != null ? new TimeRange(fromNanos, endNanos) : timeless ? status.whole() : null;
        live = timeless && period == null;
        whole = period != null && period.equals(status.whole());
    }

    public FabricStatus status() {
        return status;
    }

    public FabricSettings settings() {
        return sources.history().settings(status.id());
    }

    /** How far back the fabric's history reaches. */
    public long firstSweepNanos() {
        return sources.history().firstSweepNanos(status);
    }

    public Hosts hosts(Topology topology) {
        return new Hosts(topology, settings().hostRule());
    }

    public Report report() {
        if (period != null) {
            return sources.past().over(status.id(), period, whole);
        }
        return isLatest() ? status.report() : sources.past().at(status.id(), endNanos);
    }

    /** Live, a fabric whose sweeps have stopped is not called healthy, nor one whose advised tables drop traffic. */
    public OverallState overall(Report report) {
        if (!live || status.isRecording()) {
            return OverallState.of(report);
        }
        if (status.slot().isOverdueAt(Nanos.now())) {
            return new OverallState(
                    OverallState.Level.STALE,
                    "No sweep has arrived since " + Nanos.toInstant(endNanos) + ", so the fabric's state is unknown.");
        }
        return status.findings().stream()
                .filter(finding -> finding.kind().equals(Kinds.BROKEN_ROUTES))
                .map(broken -> new OverallState(OverallState.Level.BROKEN_ROUTES, broken.sentence()))
                .findFirst()
                .orElseGet(() -> OverallState.of(report));
    }

    /** {@link Report#loads} without the cost of a report. */
    public Frame loads() {
        if (hasOneSweep()) {
            throw RefusedException.notFound("Fabric " + status.id() + " has had one sweep so far. Rates need two.");
        }
        return cables();
    }

    /** The same, but a fabric with a single sweep has its cables, and no load is known. */
    public Frame cables() {
        if (hasOneSweep() || isLatest()) {
            return status.report().loads();
        }
        return period == null
                ? sources.past().frameAt(status.id(), endNanos)
                : sources.past().mean(status.id(), period, whole);
    }

    /** The cables, tables and jobs at the end. */
    public FabricState state() {
        return live || whole ? status.state() : cables().state();
    }

    /** The subnet managers at the end. It costs no report. */
    public ManagedSubnet managers() {
        if (isLatest()) {
            ManagedSubnet latest =
                    ManagedSubnet.of(endNanos, status.state(), status.report().faults());
            return live && !status.isRecording() && status.slot().isOverdueAt(Nanos.now()) ? latest.stale() : latest;
        }
        History history = sources.history();
        long last = (period == null ? history.lastAt(status.id(), endNanos) : history.lastIn(status.id(), period))
                .get(0)
                .slot()
                .startNanos();
        TimeRange sweeps = new TimeRange(period == null ? last : Math.min(last, period.fromNanos()), last);
        return ManagedSubnet.of(
                last,
                history.stateAt(status.id(), last),
                FaultSpan.worstOfEach(sources.past().faultSpans(status, sweeps)));
    }

    /** When each fault of the subnet managers or of SHARP held, in the period or else in the week up to the moment. */
    public List<FaultSpan> managementSpans() {
        return sources.past().faultSpans(status, range(Duration.ofDays(7))).stream()
                .filter(span -> span.worst().kind().concernsManagement())
                .toList();
    }

    public boolean hasOneSweep() {
        return (live || whole) && status.frame() == null;
    }

    public NodesAndJobs nodesAndJobs() {
        return sources.history()
                .roster(status, range(CHART))
                .orElseThrow(() -> History.noData(status.id(), range(CHART)));
    }

    /** For finding a node. Charts reach back further than sweeps do, so a time without any has the latest nodes. */
    public NodesAndJobs knownNodes() {
        return sources.history()
                .roster(status, range(CHART))
                .orElseGet(() -> new NodesAndJobs(status.state().topology(), Map.of()));
    }

    /** One of those jobs, with the start and end that the sweeps show where its scheduler gave none. */
    public Job withTimes(Job job) {
        return sources.history().withTimes(status.id(), job, range(CHART));
    }

    /** At a moment the chart reaches back, but the link has the figures that it has in every other answer. */
    public Optional<LinkHistory> link(PortId port) {
        Optional<LinkHistory> chart = sources.history().link(status.id(), port, range(CHART));
        if (period != null
                || chart.isEmpty()
                || !(isLatest() || sources.history().hasSweepAt(status.id(), endNanos))) {
            return chart;
        }
        Frame loads = cables();
        return loads.topology().link(port) == Topology.ABSENT
                ? chart
                : chart.map(history -> new LinkHistory(loads, history.points(), history.resolution()));
    }

    public List<ErrorCounts.Count> errors(PortId port) {
        return sources.history().errors(status.id(), port, range(CHART));
    }

    /** At the end: of a port, then of its peer, as far as they have readings. */
    public List<PortSignal> signals(PortId port) {
        FabricState state = state();
        int link = state.topology().link(port);
        if (link == Topology.ABSENT) {
            throw RefusedException.notFound("Fabric " + status.id() + " has no cable at port " + port + ".");
        }
        return sources.past().signals(status.id(), state, link);
    }

    public List<NodeTraffic> traffic(Set<Guid> nodes) {
        return sources.history().traffic(status.id(), nodes, range(CHART));
    }

    public List<TotalPoint> totals() {
        return sources.totals().of(status.id(), range(CHART));
    }

    /**
     * Gives the frames one by one, oldest first.
     *
     * @return one sweep was read out of so many
     */
    public long frames(Consumer<PeakedFrame> out) {
        return sources.history().frames(status.id(), range(SUMS), out);
    }

    /** Without a start, of all that is stored. */
    public Exports.Export export() {
        return sources.exports().of(status.id(), range(null));
    }

    private boolean isLatest() {
        return live
                || (period == null
                        && status.whole() == null
                        && endNanos == status.slot().startNanos());
    }

    private TimeRange range(@Nullable Duration beforeAMoment) {
        return period != null
                ? period
                : new TimeRange(beforeAMoment == null ? Long.MIN_VALUE : endNanos - beforeAMoment.toNanos(), endNanos);
    }
}

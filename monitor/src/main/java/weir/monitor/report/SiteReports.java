package weir.monitor.report;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Loss;
import weir.analytics.cables.CableRecord;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.advice.Advisories;
import weir.monitor.cables.CableRecords;
import weir.monitor.live.LiveFabrics;
import weir.monitor.query.Queries;
import weir.store.JobCosts;
import weir.store.Store;

/** Gathers reports from jobs' accounts, cables' records and advice. It reads no sweep. Any thread may call it. */
public record SiteReports(
        Store store,
        LiveFabrics live,
        Queries queries,
        JobAccounts accounts,
        CableRecords cables,
        Advisories advisories) {
    /** So many jobs and cables are named. */
    public static final int WORST = 10;

    private static final Duration USUAL = Duration.ofDays(7);
    private static final Duration LONGEST = Duration.ofDays(3653);

    /**
     * @param fabric null for the site's own fabrics together
     * @param from null for a week before the end, or for all of a recording
     * @param to null for now, or for a recording's end
     * @throws RefusedException if there is no such fabric or period
     */
    public SiteReport make(@Nullable FabricId fabric, @Nullable Instant from, @Nullable Instant to) {
        long now = Nanos.now();
        List<FabricStatus> all = fabric == null ? live.all() : List.of(live.require(fabric));
        List<FabricStatus> chosen = FabricStatus.nearestToTheSite(all);
        TimeRange period =
                span(chosen.stream().map(each -> period(each, from, to, now)).toList());
        boolean complete = chosen.stream().allMatch(each -> accounts.bringUpToDate(each, period));
        TimeRange plotted = new TimeRange(
                chosen.stream()
                        .flatMap(each -> costs(each, period).firstWatchedNanos().stream())
                        .min(Long::compare)
                        .orElse(period.toNanos()),
                period.toNanos());
        long grainNanos = ReportStep.fitting(plotted).grainNanos();
        return new SiteReport(
                now,
                period,
                plotted,
                complete,
                chosen.stream()
                        .map(each -> gather(
                                each,
                                each.isRecording() ? period(each, from, to, now) : period,
                                to == null,
                                grainNanos))
                        .toList(),
                all.stream()
                        .filter(each -> chosen.stream().noneMatch(it -> it.id().equals(each.id())))
                        .map(FabricStatus::id)
                        .toList());
    }

    static TimeRange span(List<TimeRange> ranges) {
        return new TimeRange(
                ranges.stream().mapToLong(TimeRange::fromNanos).min().orElseThrow(),
                ranges.stream().mapToLong(TimeRange::toNanos).max().orElseThrow());
    }

    /** A watched fabric's period ends now and not at its last sweep, so that a silence counts as time not watched. */
    private TimeRange period(FabricStatus fabric, @Nullable Instant from, @Nullable Instant to, long now) {
        long last = fabric.slot().startNanos();
        long latest = Math.max(now, last);
        boolean endsWithIt = fabric.isRecording() && (from == null || Nanos.of(from) < last);
        long end = to != null ? Math.min(Nanos.of(to), latest) : endsWithIt ? last : latest;
        long start = from != null
                ? Nanos.of(from)
                : fabric.isRecording() ? Math.min(end, queries.about(fabric).firstSweepNanos()) : end - USUAL.toNanos();
        return new TimeRange(Math.max(start, end - LONGEST.toNanos()), end);
    }

    /** @param open whether no end was asked for. Work on a recording is done after its last sweep, and counts then. */
    private FabricReport gather(FabricStatus status, TimeRange period, boolean open, long grainNanos) {
        FabricId id = status.id();
        long lengthNanos = period.toNanos() - period.fromNanos();
        JobCosts costs = costs(status, period);
        TimeRange work = open ? new TimeRange(period.fromNanos(), Long.MAX_VALUE) : period;
        Map<PortId, Loss> cableLosses = costs.byCable();
        List<CableRecord> records = cables.of(id);
        return new FabricReport(
                status,
                Sums.Ledger.read(costs, grainNanos),
                Sums.Ledger.read(
                        new JobCosts(store, id, period.fromNanos() - lengthNanos, period.fromNanos()),
                        ReportStep.WEEK.grainNanos()),
                costs.counts(),
                costs.dearestRuns(WORST).stream()
                        .map(run -> new JobCosts.DearRun(
                                JobAccounts.asOf(status, List.of(run.account())).get(0), run.loss()))
                        .toList(),
                records.stream()
                        .flatMap(cable -> TroubledCable.of(cable, work, cableLosses).stream())
                        .toList(),
                records.stream()
                        .flatMap(cable -> Repair.of(cable.asOf(work.toNanos()), work).stream())
                        .toList(),
                advisories.list(id).stream()
                        .filter(each -> each.advice().state().hasTables()
                                && each.advice().belongsTo(work))
                        .toList());
    }

    private JobCosts costs(FabricStatus fabric, TimeRange period) {
        return new JobCosts(store, fabric.id(), period.fromNanos(), period.toNanos());
    }
}

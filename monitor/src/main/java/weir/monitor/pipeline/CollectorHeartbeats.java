package weir.monitor.pipeline;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.Names;
import weir.fabric.sweep.Message;
import weir.ingest.FutureSweep;

/** When each collector of each fabric last ended a sweep. Safe for several threads. */
final class CollectorHeartbeats {
    private static final int LATE_INTERVALS = 2;
    private static final Duration GRACE = Duration.ofSeconds(15);

    /** A collector that is silent for so long was taken out of service. */
    private static final Duration RETIRED = Duration.ofDays(7);

    /** So long after a sweep was set aside, the gap that it left is still worth knowing of. */
    private static final Duration SET_ASIDE_SHOWN = Duration.ofMinutes(5);

    private static final int NAMED = 5;

    private record Heard(Message.SweepEnd end, long atNanos) {
        /** How long the next sweep is overdue, by whichever of the collector's clock and ours makes it longer. */
        Duration lag(long nowNanos) {
            long since = Math.min(end.slot().startNanos(), atNanos);
            return Duration.ofNanos(Math.max(0, nowNanos - since - end.slot().lengthNanos()));
        }

        boolean isLate(long nowNanos) {
            long usual = LATE_INTERVALS * Math.max(end.slot().lengthNanos(), end.tookNanos());
            return lag(nowNanos).compareTo(GRACE.plusNanos(usual)) > 0;
        }

        boolean failed() {
            return end.ports() == 0 && !end.problems().isEmpty();
        }
    }

    private final Map<FabricId, Map<String, Heard>> fabrics = new ConcurrentHashMap<>();

    private record SetAside(FutureSweep sweep, long untilNanos) {}

    private final Map<FabricId, SetAside> setAside = new ConcurrentHashMap<>();

    void setAside(FutureSweep sweep, long nowNanos) {
        long shown = Math.max(
                SET_ASIDE_SHOWN.toNanos(), LATE_INTERVALS * sweep.slot().lengthNanos());
        setAside.put(sweep.fabric(), new SetAside(sweep, nowNanos + shown));
    }

    /** Also those of which every sweep was set aside. */
    Stream<FabricId> fabrics(Stream<FabricId> known) {
        return Stream.concat(known, setAside.keySet().stream()).distinct();
    }

    void heard(List<Message.SweepEnd> ends, long nowNanos) {
        for (Message.SweepEnd end : ends) {
            fabrics.computeIfAbsent(end.fabric(), first -> new ConcurrentHashMap<>())
                    .merge(
                            end.origin().collector(),
                            new Heard(end, nowNanos),
                            (old, fresh) -> old.end().equals(end) ? old : fresh);
        }
    }

    void forget(FabricId fabric) {
        fabrics.remove(fabric);
        setAside.remove(fabric);
    }

    /** @param inSight false while sweeps cannot get here, so that silence says nothing of a collector */
    Optional<StageReport> report(FabricId fabric, boolean inSight, long nowNanos) {
        setAside.values().removeIf(old -> old.untilNanos() <= nowNanos);
        SetAside ahead = setAside.get(fabric);
        if (ahead != null) {
            return Optional.of(new StageReport(
                    PipelineStage.COLLECTORS,
                    fabric,
                    StageState.FAILING,
                    null,
                    ahead.sweep().cause(),
                    FutureSweep.REMEDY));
        }
        List<Heard> all = fabrics.getOrDefault(fabric, Map.of()).values().stream()
                .filter(heard -> heard.lag(nowNanos).compareTo(RETIRED) < 0)
                .sorted(Comparator.comparing(heard -> heard.end().origin().collector()))
                .toList();
        if (all.isEmpty()) {
            return Optional.empty();
        }
        if (!inSight) {
            String hidden = "Their sweeps cannot be seen while Kafka or the analysis is behind.";
            return Optional.of(
                    new StageReport(PipelineStage.COLLECTORS, fabric, StageState.UNKNOWN, null, hidden, null));
        }
        return Optional.of(judge(fabric, all, nowNanos));
    }

    private static StageReport judge(FabricId fabric, List<Heard> all, long nowNanos) {
        List<Heard> late = all.stream().filter(heard -> heard.isLate(nowNanos)).toList();
        List<Heard> failed = all.stream()
                .filter(heard -> heard.failed() && !heard.isLate(nowNanos))
                .toList();
        StageState state = StageState.OK;
        String summary = Wording.count(all.size(), "collector") + " on time.";
        String remedy = null;
        if (!failed.isEmpty()) {
            state = StageState.FAILING;
            summary = "No port was read by " + names(failed) + ": "
                    + failed.get(0).end().problems().get(0);
            remedy = "Run 'weir doctor' on the collector's host, with the collector's options.";
        } else if (!late.isEmpty()) {
            state = StageState.BEHIND;
            summary = "No recent sweep has come from " + names(late) + ".";
            remedy = "Check that the collector runs, that it reaches Kafka, and that its clock is right.";
        }
        Duration lag =
                Collections.max(all.stream().map(heard -> heard.lag(nowNanos)).toList());
        return new StageReport(
                PipelineStage.COLLECTORS, fabric, state, new StageReport.Lag(lag, null), summary, remedy);
    }

    private static String names(List<Heard> collectors) {
        return Names.some(
                collectors.stream()
                        .map(heard -> heard.end().origin().collector())
                        .toList(),
                NAMED);
    }
}

package weir.monitor.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.PeakedFrame;
import weir.analytics.frame.Period;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.HourOfFrames;
import weir.analytics.report.LiveAnalysis;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.jobs.JobRun;
import weir.fabric.jobs.JobState;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.store.SlotSample;
import weir.store.Store;

/**
 * The past of every fabric, as frames made from stored sweeps in the same way as live ones.
 *
 * <p>A period with too many sweeps or port readings is thinned to evenly spaced sweeps, and the others are not read.
 * Counters are cumulative, so means stay right and frames only get longer. Frames of a long period, or of one whose
 * sweeps are gone, come from rollups.
 */
public final class History {
    /** The most sweeps behind one question. */
    public static final int MAX_SWEEPS = 20_000;

    /** The most behind one report. */
    static final int REPORT_SWEEPS = 2000;

    /** About the most port readings behind one question about a whole fabric. */
    public static final long MAX_PORT_READINGS = 50_000_000;

    /** Means and charts of a longer period come from rollups even while its sweeps are kept. */
    private static final Duration LONGEST_RAW = Duration.ofHours(3);

    /** The same for a fabric's frames one by one, whose percentiles are the better the shorter they are. */
    private static final Duration LONGEST_RAW_COURSE = Duration.ofDays(2);

    private static final int CHART_SWEEPS = 500;
    private static final int CHART_NODE_READINGS = 200_000;
    private static final int ROSTER_SWEEPS = 16;
    private static final int JOB_LIST_SWEEPS = 64;

    private final Store store;
    private final StoredSweeps stored;
    private final Function<FabricId, FabricSettings> settings;
    private final OldestSweeps beginnings;
    private final RolledHistory rolled;

    public History(Store store, StoredSweeps stored, Function<FabricId, FabricSettings> settings) {
        this.store = store;
        this.stored = stored;
        this.settings = settings;
        rolled = new RolledHistory(store, settings);
        beginnings = new OldestSweeps(store);
    }

    public FabricSettings settings(FabricId fabric) {
        return settings.apply(fabric);
    }

    public Optional<byte[]> document(FabricId fabric, Digest version) {
        return store.document(fabric, version);
    }

    /** How far back the fabric's history reaches. Does not depend on the database being there. */
    public long firstSweepNanos(FabricStatus fabric) {
        return beginnings.of(fabric);
    }

    /** Gives the sweeps of these slots, oldest first. Simulated and real ones are never mixed. */
    public void replay(FabricId fabric, SlotSample slots, Provenance provenance, Consumer<Sweep> out) {
        stored.replay(fabric, slots, StoredSweeps.ALL, StoredSweeps.only(provenance, out));
    }

    /** The same with only the counters that frames are made of, which costs less. */
    public void replayTraffic(FabricId fabric, SlotSample slots, Provenance provenance, Consumer<Sweep> out) {
        stored.replay(fabric, slots, StoredSweeps.FRAMED, StoredSweeps.only(provenance, out));
    }

    /** Every slot of a period, however long, starting with the one at or before its start. */
    public SlotSample everySlot(FabricId fabric, TimeRange range) {
        return sample(fabric, range, Integer.MAX_VALUE);
    }

    SlotSample reportSample(FabricId fabric, TimeRange range) {
        return store.slots(fabric, range.fromNanos(), range.toNanos(), REPORT_SWEEPS, MAX_PORT_READINGS);
    }

    public SlotSample latest(FabricId fabric, long atOrBeforeNanos, int slots) {
        return store.latestSlots(fabric, atOrBeforeNanos, slots);
    }

    /** The slots that {@link HourOfFrames} takes, for a report with this start and end. */
    SlotSample hourBefore(FabricId fabric, long startNanos, long endNanos) {
        return store.firstSlots(fabric, HourOfFrames.startFor(startNanos), endNanos, HourOfFrames.STEP_NANOS);
    }

    /** The slots that a {@link LiveAnalysis} remembers at a time. */
    public SlotSample leadingTo(FabricId fabric, long nanos) {
        SlotSample recent = latest(fabric, nanos, LiveAnalysis.FRAMES_KEPT + 1);
        List<Long> slots = recent.startNanos();
        return slots.isEmpty()
                ? recent
                : recent.and(hourBefore(
                        fabric, slots.get(Math.max(0, slots.size() - 1 - LiveAnalysis.MAX_WINDOW_FRAMES)), nanos));
    }

    /** The state at a stored sweep. One that failed has the cables of those just before it. */
    public FabricState stateAt(FabricId fabric, long sweepNanos) {
        List<FabricState> states = stored.states(fabric, latest(fabric, sweepNanos, ROSTER_SWEEPS));
        return states.isEmpty() ? FabricState.UNKNOWN : states.get(states.size() - 1);
    }

    /** The ends of a period's last sweep. */
    public List<Message.SweepEnd> lastIn(FabricId fabric, TimeRange range) {
        List<Message.SweepEnd> last = lastEnds(fabric, range.toNanos());
        if (last.stream().noneMatch(end -> isIn(range, end.slot()))) {
            throw noData(fabric, range);
        }
        return last;
    }

    /** The ends of the sweep that was the latest at a time, unless the next was overdue by then. */
    public List<Message.SweepEnd> lastAt(FabricId fabric, long nanos) {
        List<Message.SweepEnd> last = lastEnds(fabric, nanos);
        if (last.isEmpty() || last.get(0).slot().isOverdueAt(nanos)) {
            throw RefusedException.notFound(
                    "No data: fabric " + fabric + " has no sweep at " + Nanos.toInstant(nanos) + ".");
        }
        return last;
    }

    /** The ends of the last sweep at or before a time, if there is one. */
    public List<Message.SweepEnd> lastEnds(FabricId fabric, long atOrBeforeNanos) {
        return store.latestSweepEnds(fabric, atOrBeforeNanos, 1);
    }

    /**
     * Gives the frames that end in the period, oldest first. A rollup is one frame, with its peaks.
     *
     * @return one sweep was read out of so many
     * @throws RefusedException if there is none
     */
    public long frames(FabricId fabric, TimeRange range, Consumer<PeakedFrame> out) {
        AtomicBoolean any = new AtomicBoolean();
        long thinning = frames(fabric, range, LONGEST_RAW_COURSE, out.andThen(frame -> any.set(true)));
        if (!any.get()) {
            throw tooFewSweeps(fabric, range);
        }
        return thinning;
    }

    private long frames(FabricId fabric, TimeRange range, Duration longestRaw, Consumer<PeakedFrame> out) {
        Optional<RolledPeriod> plan =
                rolled.plan(fabric, range, longestRaw, minute -> MAX_PORT_READINGS / rolled.links(minute));
        plan.ifPresent(period -> rolled.frames(period, out));
        return rawPart(range, plan)
                .map(raw -> {
                    SlotSample sample =
                            store.slots(fabric, raw.fromNanos(), raw.toNanos(), MAX_SWEEPS, MAX_PORT_READINGS);
                    stored.replay(
                            fabric,
                            sample,
                            StoredSweeps.FRAMED,
                            framing(fabric, (sweep, frame) -> out.accept(PeakedFrame.of(frame))));
                    return sample.stride();
                })
                .orElse(1L);
    }

    /** The whole period as one frame. */
    public Frame mean(FabricId fabric, TimeRange range) {
        Period period = new Period();
        frames(fabric, range, LONGEST_RAW, frame -> period.add(frame.mean()));
        return period.mean().orElseThrow(() -> tooFewSweeps(fabric, range));
    }

    /** None if the port had no cable in any frame of the period. */
    public Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range) {
        return link(fabric, port, range, MAX_SWEEPS);
    }

    Optional<LinkHistory> link(FabricId fabric, PortId port, TimeRange range, int maxSweeps) {
        Optional<RolledPeriod> plan = rolled.plan(fabric, range, LONGEST_RAW, minute -> Long.MAX_VALUE);
        Period period = new Period();
        List<LinkHistory.Point> points = new ArrayList<>();
        cableFrames(fabric, port::equals, range, plan, maxSweeps, (peaked, start) -> {
            // The chart shows time in which nobody swept, even where the mean bridges it.
            Frame frame = peaked.mean();
            long reached = points.isEmpty()
                    ? frame.startNanos()
                    : points.get(points.size() - 1).endNanos();
            if (start > reached) {
                points.add(LinkHistory.Point.missed(reached, start));
            }
            points.add(LinkHistory.Point.of(peaked, port, start));
            if (frame.topology().linkCount() > 0) {
                period.add(frame);
            }
        });
        return period.mean().map(mean -> new LinkHistory(mean, points, plan.map(RolledPeriod::resolution)));
    }

    /** What these nodes did together, oldest first. Time in which nobody swept has no point. */
    public List<NodeTraffic> traffic(FabricId fabric, Set<Guid> nodes, TimeRange range) {
        int sweeps = Math.max(CHART_SWEEPS / 10, Math.min(CHART_SWEEPS, CHART_NODE_READINGS / (nodes.size() + 1)));
        List<NodeTraffic> points = new ArrayList<>();
        cableFrames(
                fabric,
                port -> nodes.contains(port.guid()),
                range,
                rolled.plan(fabric, range, LONGEST_RAW, minute -> sweeps),
                sweeps,
                (peaked, start) -> points.add(NodeTraffic.of(peaked.mean(), nodes, start)));
        return points;
    }

    /** The error counters at both ends of the cable at a port. */
    public List<ErrorCounts.Count> errors(FabricId fabric, PortId port, TimeRange range) {
        ErrorCounts counts = new ErrorCounts();
        stored.replayCables(fabric, port::equals, sample(fabric, range, CHART_SWEEPS), (sweep, ends) -> {
            Topology cable = sweep.state().topology();
            counts.add(sweep.readings(), end -> cable.link(end) != Topology.ABSENT);
        });
        return counts.all();
    }

    /**
     * From evenly spaced sweeps, so a job that is short beside the period may be missing.
     *
     * @return none if the period has no sweep
     */
    public Optional<NodesAndJobs> roster(FabricStatus fabric, TimeRange range) {
        boolean reachesNow = isIn(range, fabric.slot());
        if (!reachesNow && lastEnds(fabric.id(), range.toNanos()).stream().noneMatch(end -> isIn(range, end.slot()))) {
            return Optional.empty();
        }
        List<FabricState> states =
                new ArrayList<>(stored.states(fabric.id(), sample(fabric.id(), range, ROSTER_SWEEPS)));
        // The store lags behind the latest sweep.
        if (reachesNow) {
            states.add(fabric.state());
        }
        return Optional.of(NodesAndJobs.of(states, range));
    }

    private static boolean isIn(TimeRange range, Slot slot) {
        return slot.startNanos() <= range.toNanos() && slot.endNanos() > range.fromNanos();
    }

    /** The lists of jobs that were in force at a period's sweeps, oldest first. It reads no counter. */
    public List<JobList> jobLists(FabricId fabric, TimeRange range) {
        List<JobList> lists = new ArrayList<>();
        for (FabricState state : stored.states(fabric, sample(fabric, range, JOB_LIST_SWEEPS))) {
            if (lists.isEmpty() || !lists.get(lists.size() - 1).equals(state.jobs())) {
                lists.add(state.jobs());
            }
        }
        return lists;
    }

    /** A job of the roster. The first and the last sweep that listed it stand in for times that were not given. */
    public Job withTimes(FabricId fabric, Job job, TimeRange range) {
        JobRun run = JobRun.underSchedulersId(job);
        Predicate<FabricState> runs = state -> state.jobs().jobs().stream()
                .anyMatch(listed -> JobRun.of(listed).equals(run) && listed.phase() != JobState.Phase.ENDED);
        Instant start = job.start() != null || job.hosts().isEmpty()
                ? job.start()
                : firstChange(fabric, range, runs.negate())
                        .map(step -> Nanos.toInstant(step.toNanos()))
                        .orElse(null);
        Instant end = job.end() != null || job.phase() != JobState.Phase.ENDED
                ? job.end()
                : firstChange(fabric, range, runs)
                        .map(step -> Nanos.toInstant(step.fromNanos()))
                        .orElse(null);
        return job.withTimes(start, end);
    }

    /** The two neighbouring sweeps between which something stops being so. It reads a few for each power of 16. */
    private Optional<TimeRange> firstChange(FabricId fabric, TimeRange range, Predicate<FabricState> holds) {
        SlotSample sample = sample(fabric, range, ROSTER_SWEEPS);
        List<FabricState> states = stored.states(fabric, sample);
        return IntStream.range(1, states.size())
                .filter(next -> holds.test(states.get(next - 1)) && !holds.test(states.get(next)))
                .mapToObj(next -> new TimeRange(
                        sample.startNanos().get(next - 1), sample.startNanos().get(next)))
                .findFirst()
                .map(step -> sample.stride() == 1
                        ? step
                        : firstChange(fabric, step, holds).orElse(step));
    }

    /** Gives the frames of the cables at some ports, each with the time from which it is to be drawn. */
    private void cableFrames(
            FabricId fabric,
            Predicate<PortId> wanted,
            TimeRange range,
            Optional<RolledPeriod> plan,
            int maxSweeps,
            ObjLongConsumer<PeakedFrame> out) {
        plan.ifPresent(period -> rolled.cables(
                period, wanted, frame -> out.accept(frame, frame.mean().startNanos())));
        rawPart(range, plan).ifPresent(raw -> {
            SlotSample sample = sample(fabric, raw, maxSweeps);
            stored.replayCables(
                    fabric,
                    wanted,
                    sample,
                    framing(
                            fabric,
                            (sweep, frame) ->
                                    out.accept(PeakedFrame.of(frame), startAfterSilence(sample, sweep, frame))));
        });
    }

    private static Optional<TimeRange> rawPart(TimeRange range, Optional<RolledPeriod> plan) {
        return plan.isPresent() ? plan.get().rest() : Optional.of(range);
    }

    private SlotSample sample(FabricId fabric, TimeRange range, int maxSweeps) {
        return store.slots(fabric, range.fromNanos(), range.toNanos(), maxSweeps, Long.MAX_VALUE);
    }

    /** A frame's start, or that of its last step if nobody swept for most of it. */
    private static long startAfterSilence(SlotSample sample, Sweep sweep, Frame frame) {
        long step = sample.stride() * sweep.slot().lengthNanos();
        long lastStep = frame.endNanos() - step;
        return lastStep - frame.startNanos() > 2 * step ? lastStep : frame.startNanos();
    }

    /** Turns sweeps into the frames that they end. Simulated and real counters are never compared with each other. */
    private BiConsumer<Sweep, List<Message.SweepEnd>> framing(FabricId fabric, BiConsumer<Sweep, Frame> out) {
        Map<Provenance, Framer> framers = new EnumMap<>(Provenance.class);
        return (sweep, ends) -> framers.computeIfAbsent(
                        FabricStatus.provenanceOf(ends),
                        kind -> settings(fabric).framer())
                .next(sweep)
                .ifPresent(frame -> out.accept(sweep, frame));
    }

    public boolean hasSweepAt(FabricId fabric, long nanos) {
        return lastEnds(fabric, nanos).stream().anyMatch(end -> !end.slot().isOverdueAt(nanos));
    }

    public static RefusedException noData(FabricId fabric, TimeRange range) {
        return RefusedException.notFound("No data: fabric " + fabric + " has no sweep from " + range + ".");
    }

    /** The answer to a question about a period that has no frame. */
    static RefusedException tooFewSweeps(FabricId fabric, TimeRange range) {
        return RefusedException.notFound(
                "No data: fabric " + fabric + " has fewer than two sweeps from " + range + ".");
    }
}

package weir.monitor.history;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.report.Examination;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.limits.SharedAnswers;

/** Examines past periods from the store, a few at a time, so that live monitoring keeps up. A page asks several questions about one period, and they share one reading of it. */
public final class PastReports {
    private static final int AT_ONCE = 2;
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int MAX_SWEEPS = 2000;
    private static final Duration EARLIER = Duration.ofHours(1);
    private static final int EARLIER_SWEEPS = 13;

    /** Rough sizes, for the budget of shared answers. */
    private static final long FRAME_BYTES_PER_LINK = 48;

    private static final int FRAMES_IN_A_DIAGNOSIS = 4;

    private final History history;
    private final Interpretation interpretation;
    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final SharedAnswers<Question, Frame> means = new SharedAnswers<>(PastReports::bytes);
    private final SharedAnswers<Question, Report> reports =
            new SharedAnswers<>(report -> (report.frames().size() + FRAMES_IN_A_DIAGNOSIS)
                    * bytes(report.diagnosis().mean()));

    /** What is stored of the period's last sweep is part of the question, since the store may still be catching up. */
    private record Question(FabricId fabric, RoutingMode mode, TimeRange range, List<Message.SweepEnd> lastStored) {}

    public PastReports(History history, Interpretation interpretation) {
        this.history = history;
        this.interpretation = interpretation;
    }

    public Report of(FabricStatus fabric, TimeRange range) throws InterruptedException {
        return reports.get(question(fabric, range), () -> inTurn(fabric, range));
    }

    /** The whole period as one frame. */
    public Frame mean(FabricStatus fabric, TimeRange range) {
        try {
            return means.get(question(fabric, range), () -> history.mean(fabric.id(), range));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.stopped("The question was stopped.");
        }
    }

    /** For a fabric that has been deleted, since another may take its id. */
    public void forget(FabricId fabric) {
        reports.forget(question -> question.fabric().equals(fabric));
        means.forget(question -> question.fabric().equals(fabric));
    }

    private Question question(FabricStatus fabric, TimeRange range) {
        return new Question(fabric.id(), fabric.routingMode(), range, history.lastEnds(fabric.id(), range.toNanos()));
    }

    private static long bytes(Frame frame) {
        return FRAME_BYTES_PER_LINK * frame.topology().linkCount();
    }

    private Report inTurn(FabricStatus fabric, TimeRange range) throws InterruptedException {
        if (!turns.tryAcquire(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw RefusedException.busy("Other past periods are being examined. Try again shortly.");
        }
        try {
            return examine(fabric, range);
        } finally {
            turns.release();
        }
    }

    /** Simulated and real counters are never compared, so of a period with both, the kind that came last is taken. */
    private Report examine(FabricStatus fabric, TimeRange range) {
        Map<Provenance, Examination> examinations = new EnumMap<>(Provenance.class);
        AtomicReference<@Nullable Provenance> lastInPeriod = new AtomicReference<>();
        history.sweeps(fabric.id(), range, MAX_SWEEPS, (sweep, ends) -> {
            Provenance provenance = FabricStatus.provenanceOf(ends);
            examinations
                    .computeIfAbsent(
                            provenance, kind -> new Examination(interpretation.framer(kind), interpretation.health()))
                    .accept(sweep);
            // The sweep before the period only starts its first frame.
            if (sweep.slot().startNanos() >= range.fromNanos()) {
                lastInPeriod.set(provenance);
            }
        });
        Provenance provenance = lastInPeriod.get();
        if (provenance == null) {
            throw RefusedException.notFound("Fabric " + fabric.id() + " has no sweep from " + range + ".");
        }
        Examination.Result result = Objects.requireNonNull(examinations.get(provenance))
                .finish(fabric.routingMode(), hourBefore(fabric, provenance, range))
                .orElseThrow();
        return new Report(provenance, fabric.routingMode(), result.frames(), result.diagnosis(), result.faults());
    }

    private List<Frame> hourBefore(FabricStatus fabric, Provenance provenance, TimeRange range) {
        List<Frame> frames = new ArrayList<>();
        Framer framer = interpretation.framer(provenance);
        long from = Math.max(range.fromNanos(), Long.MIN_VALUE + EARLIER.toNanos()) - EARLIER.toNanos();
        history.sweeps(fabric.id(), new TimeRange(from, range.fromNanos()), EARLIER_SWEEPS, (sweep, ends) -> {
            if (FabricStatus.provenanceOf(ends) == provenance) {
                framer.next(sweep).ifPresent(frames::add);
            }
        });
        return frames;
    }
}

package weir.monitor.history;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultSpan;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.LiveAnalysis;
import weir.analytics.report.PeriodAnalysis;
import weir.analytics.report.Report;
import weir.analytics.signal.PortSignal;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.limits.SharedAnswers;
import weir.store.SlotSample;

/** Reports from the store. A page asks several questions about one time, and they share one reading of it. */
public final class PastReports {
    /** Rough sizes, for the budget of shared answers. */
    private static final long FRAME_BYTES_PER_LINK = 48;

    private static final int FRAMES_IN_A_DIAGNOSIS = 4;

    /** A port that a sweep or two missed is compared with its reading before them, as it is live. */
    private static final int SWEEPS_OF_A_FRAME = 4;

    private final History history;
    private final FaultHistory faults;
    private final SharedAnswers<Question, Frame> frames = SharedAnswers.briefly(PastReports::bytes);
    private final SharedAnswers<Question, Report> reports =
            SharedAnswers.briefly(report -> (report.frames().size() + FRAMES_IN_A_DIAGNOSIS) * bytes(report.loads()));
    private final SharedAnswers<Question, Frame> wholeMeans = SharedAnswers.whileThereIsRoom();
    private final SharedAnswers<Question, Report> wholeReports = SharedAnswers.whileThereIsRoom();

    /**
     * What is stored of the last sweep is part of the question, since the store may still be catching up.
     *
     * @param period null for the moment of that sweep
     */
    private record Question(
            FabricId fabric,
            FabricSettings settings,
            @Nullable TimeRange period,
            List<Message.SweepEnd> last) {
        long lastNanos() {
            return last.get(0).slot().startNanos();
        }

        /** Simulated and real counters are never compared, so the kind that came last is taken. */
        Provenance provenance() {
            return FabricStatus.provenanceOf(last);
        }
    }

    public PastReports(History history, FaultHistory faults) {
        this.history = history;
        this.faults = faults;
    }

    /**
     * @param whole whether it is all of a recording that has ended
     * @throws RefusedException if the period has no sweep
     */
    public Report over(FabricId fabric, TimeRange period, boolean whole) {
        Question question = new Question(fabric, history.settings(fabric), period, history.lastIn(fabric, period));
        return (whole ? wholeReports : reports).get(question, () -> analyse(question, period));
    }

    /** The same from what is stored at this instant, for a caller that keeps the result itself. */
    public Report afresh(FabricId fabric, TimeRange period) {
        return analyse(new Question(fabric, history.settings(fabric), period, history.lastIn(fabric, period)), period);
    }

    private Report analyse(Question question, TimeRange period) {
        FabricId fabric = question.fabric();
        PeriodAnalysis analysis = new PeriodAnalysis(question.settings());
        SlotSample sweeps = history.reportSample(fabric, period);
        long first = sweeps.startNanos().get(0);
        history.replayTraffic(
                fabric, history.hourBefore(fabric, first, first), question.provenance(), analysis::precede);
        history.replayTraffic(fabric, sweeps, question.provenance(), analysis::accept);
        return analysis.report(question.provenance(), faults(question, first));
    }

    /** The whole period as one frame. */
    public Frame mean(FabricId fabric, TimeRange period, boolean whole) {
        Question question =
                new Question(fabric, history.settings(fabric), period, history.lastEnds(fabric, period.toNanos()));
        return (whole ? wholeMeans : frames).get(question, () -> history.mean(fabric, period));
    }

    /** The report that the live view had at that time. */
    public Report at(FabricId fabric, long nanos) {
        Question question = moment(fabric, nanos);
        return reports.get(question, () -> {
            LiveAnalysis analysis = new LiveAnalysis(question.settings(), question.provenance(), Runnable::run);
            history.replayTraffic(
                    fabric, history.leadingTo(fabric, question.lastNanos()), question.provenance(), analysis::accept);
            return analysis.report(question.settings(), faults(question, question.lastNanos()));
        });
    }

    /** That report's loads, which cost far less alone. */
    public Frame frameAt(FabricId fabric, long nanos) {
        Question question = moment(fabric, nanos);
        return frames.get(question, () -> {
            Framer framer = question.settings().framer();
            List<Frame> all = new ArrayList<>();
            history.replayTraffic(
                    fabric,
                    history.latest(fabric, question.lastNanos(), SWEEPS_OF_A_FRAME),
                    question.provenance(),
                    sweep -> framer.next(sweep).ifPresent(all::add));
            if (all.isEmpty()) {
                throw History.tooFewSweeps(fabric, new TimeRange(question.lastNanos(), nanos));
            }
            return all.get(all.size() - 1);
        });
    }

    /** When each fault held. */
    public List<FaultSpan> faultSpans(FabricStatus fabric, TimeRange sweeps) {
        return faults.during(fabric.id(), history.settings(fabric.id()), fabric.provenance(), sweeps);
    }

    /** The signal at both ends of a cable, with the days that are stored of them. */
    public List<PortSignal> signals(FabricId fabric, FabricState state, int link) {
        return PortSignal.ofCable(state, link, port -> faults.signals().find(fabric, port));
    }

    /** For a fabric that has been deleted, since another may take its id. */
    public void forget(FabricId fabric) {
        Stream.of(frames, reports, wholeMeans, wholeReports)
                .forEach(answers -> answers.forget(question -> question.fabric().equals(fabric)));
    }

    private Question moment(FabricId fabric, long nanos) {
        return new Question(fabric, history.settings(fabric), null, history.lastAt(fabric, nanos));
    }

    private List<Fault> faults(Question question, long firstNanos) {
        return FaultSpan.worstOfEach(faults.during(
                question.fabric(),
                question.settings(),
                question.provenance(),
                new TimeRange(firstNanos, question.lastNanos())));
    }

    private static long bytes(Frame frame) {
        return FRAME_BYTES_PER_LINK * frame.topology().linkCount();
    }
}

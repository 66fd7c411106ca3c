package weir.analytics.report;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Coarsening;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Window;
import weir.analytics.health.Fault;
import weir.fabric.Provenance;
import weir.fabric.sweep.Sweep;

/** Reports on a period, from its sweeps in order. Its memory does not grow with the period. */
public final class PeriodAnalysis {
    private static final int MAX_FRAMES = 120;

    /** A fabric with more links keeps half as many frames, which would otherwise be most of a server's heap. */
    private static final int MANY_LINKS = 50_000;

    private final FabricSettings settings;
    private final Framer framer;
    private final HourOfFrames hour;
    private Coarsening frames = new Coarsening(MAX_FRAMES);
    private @Nullable Sweep last;

    public PeriodAnalysis(FabricSettings settings) {
        this.settings = settings;
        framer = settings.framer();
        hour = new HourOfFrames(settings);
    }

    /** Takes a sweep of the hour before the period. */
    public void precede(Sweep sweep) {
        hour.accept(sweep);
    }

    public void accept(Sweep sweep) {
        if (last == null && sweep.state().topology().linkCount() > MANY_LINKS) {
            frames = new Coarsening(MAX_FRAMES / 2);
        }
        framer.next(sweep).ifPresent(frames::add);
        last = sweep;
    }

    /** The period in at most {@value #MAX_FRAMES} frames. One sweep has none. */
    public List<Frame> frames() {
        return frames.frames();
    }

    /** Call it after at least one sweep. */
    public Report report(Provenance provenance, List<Fault> faults) {
        List<Frame> rates = frames();
        List<Frame> all = rates.isEmpty() ? List.of(Frame.unknown(Objects.requireNonNull(last))) : rates;
        Diagnostician diagnostician = new Diagnostician(settings.hostRule());
        Window window = new Window(all);
        Diagnosis diagnosis = diagnostician.diagnose(
                window,
                settings.mode(),
                diagnostician.estimate(all, settings.mode()),
                hour.before(window.mean().startNanos()),
                faults);
        return new Report(settings, provenance, all, diagnosis.mean(), diagnosis, faults);
    }
}

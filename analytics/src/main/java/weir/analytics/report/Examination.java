package weir.analytics.report;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Coarsening;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Window;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthSettings;
import weir.analytics.health.HealthWatch;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Sweep;

/** Everything that can be told of a past period, from its sweeps in order. Its memory does not grow with the period. */
public final class Examination {
    private static final int MAX_FRAMES = 120;

    private final Framer framer;
    private final HealthWatch health;
    private final Diagnostician diagnostician;
    private final Coarsening frames = new Coarsening(MAX_FRAMES);
    private @Nullable Sweep last;
    private int sweeps;

    /** @param frames the period, in at most {@value #MAX_FRAMES} frames */
    public record Result(int sweeps, List<Frame> frames, Diagnosis diagnosis, List<Fault> faults) {}

    public Examination(Framer framer, HealthSettings settings) {
        this.framer = framer;
        health = new HealthWatch(settings);
        diagnostician = new Diagnostician(settings.hostRule());
    }

    public void accept(Sweep sweep) {
        framer.next(sweep).ifPresent(frames::add);
        health.accept(sweep);
        last = sweep;
        sweeps++;
    }

    /**
     * None without a sweep. One sweep has no rates, but can show faults.
     *
     * @param earlier frames of the hour before the period, if any
     */
    public Optional<Result> finish(RoutingMode mode, List<Frame> earlier) {
        if (last == null) {
            return Optional.empty();
        }
        List<Frame> all = sweeps > 1 ? frames.frames() : List.of(Frame.unknown(last));
        Diagnosis diagnosis = diagnostician.diagnose(new Window(all), mode, diagnostician.estimate(all, mode), earlier);
        return Optional.of(new Result(sweeps, all, diagnosis, health.overall()));
    }
}

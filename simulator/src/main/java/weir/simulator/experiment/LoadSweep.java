package weir.simulator.experiment;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * Latency and throughput against load. It climbs until a load saturates the network, and then narrows the gap below
 * that by bisection, two halvings at a time so that three runs can share the cores. Runs that were begun ahead and lie
 * past a saturated one are dropped, so the curve is the same on any machine. Every run has the same seed.
 *
 * @param schedules the schedule for a load, such as {@code setup::schedule}
 */
public record LoadSweep(Setup setup, OfferedLoads loads, DoubleFunction<Schedule> schedules, long seed) {
    /** The search ends when the gap is this part of the saturated load. */
    static final double RESOLUTION = 0.03;

    /** A network that cannot carry this much is searched no further. */
    private static final double LEAST_LOAD = 1e-5;

    /** An automatic sweep shows the curve's flat part, below this part of saturation, by at least so many points. */
    private static final double FLAT_PART = 0.7;

    private static final int FLAT_POINTS = 3;
    private static final MathContext DIGITS = new MathContext(4);

    /** Hears of each point as it is measured. Calls never overlap. */
    public interface Listener {
        /**
         * @param sweep its place in the list of sweeps
         * @param done roughly the part of all the sweeps that is done, from 0 to 1
         */
        void measured(int sweep, Curve.Point point, double done);
    }

    /** Runs the sweeps side by side, each with an equal share of the threads. */
    public static List<Curve> runAll(List<LoadSweep> sweeps, Parallel parallel, Listener listener) {
        int threads = sweeps.stream()
                .mapToInt(sweep -> sweep.fit(parallel).threads())
                .min()
                .orElse(1);
        Parallel each = new Parallel(Math.max(1, threads / Math.max(1, sweeps.size())));
        double[] done = new double[sweeps.size()];
        List<Callable<Curve>> tasks = IntStream.range(0, sweeps.size())
                .<Callable<Curve>>mapToObj(index -> () -> sweeps.get(index).run(each, (only, point, part) -> {
                    synchronized (done) {
                        done[index] = part;
                        listener.measured(index, point, Arrays.stream(done).sum() / done.length);
                    }
                }))
                .toList();
        return new Parallel(threads).all(tasks, part -> {});
    }

    public Curve run(Parallel parallel, Listener listener) {
        Climber climber = new Climber(fit(parallel), listener);
        climber.climb(loads.values());
        if (loads.kind() != OfferedLoads.Kind.EXACT) {
            climber.narrow();
        }
        if (loads.kind() == OfferedLoads.Kind.AUTOMATIC) {
            climber.fillFlatPart();
        }
        return climber.curve();
    }

    public Trial trial(double load) {
        return setup.trial(load, schedules.apply(load), seed);
    }

    private Parallel fit(Parallel parallel) {
        return parallel.fitting(setup.shape().network(), setup.model());
    }

    private static List<Double> between(double low, double high, double... parts) {
        return Arrays.stream(parts)
                .mapToObj(part -> BigDecimal.valueOf(low + part * (high - low))
                        .round(DIGITS)
                        .doubleValue())
                .toList();
    }

    private final class Climber {
        /** What a search usually takes. */
        private static final int SEARCH_RUNS = 4;

        private final Parallel parallel;
        private final Listener listener;
        private final List<Curve.Point> points = new ArrayList<>();
        private double done;

        Climber(Parallel parallel, Listener listener) {
            this.parallel = parallel;
            this.listener = listener;
        }

        Curve curve() {
            return new Curve(points);
        }

        void climb(List<Double> rising) {
            boolean exact = loads.kind() == OfferedLoads.Kind.EXACT;
            List<Callable<Curve.Point>> runs = rising.stream()
                    .filter(load -> points.stream().noneMatch(point -> point.load() == load))
                    .map(LoadSweep.this::trial)
                    .<Callable<Curve.Point>>map(trial -> () -> new Curve.Point(trial.load(), trial.run()))
                    .toList();
            int before = points.size();
            parallel.until(runs, point -> {
                points.add(point);
                boolean last = !exact && point.outcome().saturated();
                int toCome = (last ? 0 : before + runs.size() - points.size()) + (exact ? 0 : SEARCH_RUNS);
                done = Math.max(done, (double) points.size() / (points.size() + toCome));
                listener.measured(0, point, done);
                return last;
            });
        }

        void narrow() {
            Optional<Curve.Saturation> gap = curve().saturation();
            while (gap.filter(Climber::isWide).isPresent()) {
                climb(between(gap.get().sustained(), gap.get().saturated(), 0.25, 0.5, 0.75));
                gap = curve().saturation();
            }
        }

        private static boolean isWide(Curve.Saturation gap) {
            return gap.saturated() > LEAST_LOAD && gap.saturated() - gap.sustained() > RESOLUTION * gap.saturated();
        }

        void fillFlatPart() {
            double sustained =
                    curve().saturation().map(Curve.Saturation::sustained).orElse(0.0);
            long flat = points.stream()
                    .filter(point -> point.load() <= FLAT_PART * sustained)
                    .count();
            if (sustained > 0 && flat < FLAT_POINTS) {
                climb(between(0, sustained, 0.2, 0.45, FLAT_PART));
            }
        }
    }
}

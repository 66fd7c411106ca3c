package weir.analytics.verdicts;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.congestion.Root;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.Nanos;

/**
 * How much the network slows a job. NaN is unknown.
 *
 * @param factor the time that its communication takes, over that time on a free fabric; 1 or more
 * @param communicatingShare the part of its time in which one of its transfers was under way
 * @param exposedShare the part of its time in which it was delayed for longer than its adapters were idle in that minute
 * @param adapters how many of its adapters sent
 * @param gpus as the scheduler says, or else one for each of those adapters
 * @param seconds for how long it was seen
 */
public record Stretch(
        double factor, double communicatingShare, double exposedShare, int adapters, int gpus, double seconds) {
    public static final Stretch UNKNOWN = new Stretch(Double.NaN, Double.NaN, Double.NaN, 0, 0, 0);

    /** Below this, a job is not slowed to speak of: packets of free flows meet too. */
    public static final double SLOWED = Root.SLOWING;

    /** An adapter that sends for less of the time is idle, and one that waits for less meets only stray packets. */
    private static final double NEXT_TO_NOTHING = 0.002;

    private static final long MINUTE_NANOS = 60 * Nanos.PER_SECOND;

    /**
     * On a free fabric a job communicates for as long as its busiest adapter sends. A collective waits for its slowest
     * flow, so in each frame the adapter that ends last speaks for the job: one that waits to send, or one that is slow
     * to take data in. Data that waits in a switch is not seen, so the truth is a little worse.
     *
     * @param throttled the stretch that congestion control gives it, or 1
     */
    static Stretch of(PlacedJob job, Window window, double throttled) {
        int[] senders = job.links().toArray();
        IntToDoubleFunction sending = link -> job.average(window, frame -> window.utilization(link, frame));
        double[] sent = Arrays.stream(senders).mapToDouble(sending).toArray();
        Optional<Integer> busiest =
                IntStream.range(0, senders.length).boxed().max(Comparator.comparingDouble(at -> sent[at]));
        double free = busiest.map(at -> sent[at]).orElse(0.0);
        double[] late = new double[window.size()];
        IntStream.concat(Arrays.stream(senders), Arrays.stream(senders).map(window.topology()::reverse))
                .filter(link -> window.mean().stall().orZero(link) > 0)
                .forEach(link -> {
                    double slack = Math.max(0, free - sending.applyAsDouble(link));
                    Arrays.setAll(late, frame -> Math.max(late[frame], window.stall(link, frame) - slack));
                });
        double waited = job.average(window, frame -> late[frame]);
        double taken = Math.min(1, Math.max(free * throttled, free + (waited < NEXT_TO_NOTHING ? 0 : waited)));
        int adapters = (int) Arrays.stream(senders)
                .filter(link -> sending.applyAsDouble(link) >= Math.min(free, NEXT_TO_NOTHING))
                .count();
        return new Stretch(
                Math.max(1, taken / Math.max(free, NEXT_TO_NOTHING)),
                taken,
                busiest.map(at -> exposed(job, window, senders[at], late, throttled))
                        .orElse(0.0),
                adapters,
                job.job().gpus() > 0 ? job.job().gpus() : adapters,
                job.frames().stream()
                        .mapToDouble(frame -> window.frames().get(frame).seconds())
                        .sum());
    }

    /** Minute by minute, since the idle time of a good hour hides nothing of a bad one. */
    private static double exposed(PlacedJob job, Window window, int busiest, double[] late, double throttled) {
        double exposed = 0;
        double all = 0;
        for (List<Integer> minute : job.frames().stream()
                .boxed()
                .collect(Collectors.groupingBy(
                        frame -> Math.floorDiv(window.frames().get(frame).startNanos(), MINUTE_NANOS)))
                .values()) {
            double time = 0;
            double free = 0;
            double waited = 0;
            for (int frame : minute) {
                double seconds = window.frames().get(frame).seconds();
                time += seconds;
                free += seconds * window.utilization(busiest, frame);
                waited += seconds * late[frame];
            }
            double taken = Math.min(time, Math.max(free * throttled, free + waited));
            exposed += Math.max(0, (taken - free) - (time - taken));
            all += time;
        }
        return all > 0 ? exposed / all : 0;
    }

    public boolean isKnown() {
        return !Double.isNaN(factor);
    }

    public boolean isSlowed() {
        return factor >= SLOWED;
    }

    /** The part of its time that a free fabric would have saved of its communication. */
    public double lostShare() {
        return communicatingShare * (1 - 1 / factor);
    }

    /** The cost if its GPUs wait for every transfer. What they compute meanwhile is not lost, and counters do not show that. */
    public double mostGpuHoursLost() {
        return lostShare() * gpus * seconds / 3600;
    }

    /** The cost if it can hide as much delay behind computing as the time for which its adapters were idle. */
    public double leastGpuHoursLost() {
        return Math.min(exposedShare, lostShare()) * gpus * seconds / 3600;
    }
}

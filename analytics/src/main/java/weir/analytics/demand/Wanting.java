package weir.analytics.demand;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.Series;
import weir.analytics.frame.Window;

/**
 * Counters show what a job got; this tells what it wants while it communicates. A job that is held back wants its
 * adapters' whole rate. Another may send more slowly, but is taken to communicate for no longer than the busiest link on
 * its routes is busy. All of a job's senders keep the pace of the one that is held back most, though only that one waits.
 */
final class Wanting {
    /** An adapter that waits for this part of the time that it sends is held back. */
    private static final double HELD = 0.1;

    private Wanting() {}

    /** For each sender, what it wants over what it got on average. */
    static Map<Integer, Double> growth(Window window, Senders group, Footprint footprint) {
        Function<Integer, double[]> busy = link -> group.frames().stream()
                .mapToDouble(frame -> window.busy(link, frame))
                .toArray();
        IntToDoubleFunction meanBusy =
                link -> Arrays.stream(busy.apply(link)).average().orElse(0);
        double duty = IntStream.concat(
                        group.links(),
                        isHeld(window, group, footprint) ? IntStream.empty() : Arrays.stream(footprint.links()))
                .mapToDouble(meanBusy)
                .max()
                .orElse(1);
        int[] senders =
                group.links().filter(link -> group.meanGbps(window, link) > 0).toArray();
        IntToDoubleFunction toLineRate =
                link -> window.average(frame -> window.rateGbps(link, frame)) / group.meanGbps(window, link);
        double mostHeld = Arrays.stream(senders)
                .filter(link -> window.mean().utilization().orZero(link) > Senders.ACTIVE)
                .mapToDouble(
                        link -> Math.max(Series.quantile(busy.apply(link), 0.9), meanBusy.applyAsDouble(link) / duty)
                                * toLineRate.applyAsDouble(link))
                .max()
                .orElse(1);
        return Arrays.stream(senders)
                .boxed()
                .collect(Collectors.toMap(link -> link, link -> Math.min(mostHeld, toLineRate.applyAsDouble(link))));
    }

    private static boolean isHeld(Window window, Senders group, Footprint footprint) {
        IntToDoubleFunction ofItsTime = link -> window.average(frame ->
                group.frames().get(frame) ? window.stall(link, frame) - HELD * window.utilization(link, frame) : 0);
        return group.links().anyMatch(link -> ofItsTime.applyAsDouble(link) > Senders.ACTIVE)
                || Arrays.stream(footprint.links()).anyMatch(window.mean().marks()::throttles);
    }
}

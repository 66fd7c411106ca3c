package weir.analytics.comparison;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.analytics.capacity.Capacity;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Period;
import weir.analytics.frame.Shares;
import weir.fabric.jobs.HostRule;

/**
 * One side of a comparison.
 *
 * @param mean the whole run as one frame
 * @param load by tier and rail
 */
public record Run(Frame mean, Capacity.Report load, List<LoadTimeline.Point> series) {
    /** Sums a run's frames, given in order, without keeping them. */
    public static final class Builder {
        private final Period period = new Period();
        private final LoadTimeline course = new LoadTimeline();
        private final Capacity capacity;

        public Builder(HostRule hostRule) {
            capacity = new Capacity(hostRule, Capacity.DEFAULT_THRESHOLD);
        }

        public void add(Frame frame) {
            period.add(frame);
            course.add(frame);
            capacity.add(frame);
        }

        /** None until a frame has been added. */
        public Optional<Run> build() {
            return period.mean()
                    .map(mean -> new Run(mean, capacity.report().orElseThrow(), course.since(mean.startNanos())));
        }
    }

    public Distribution utilization() {
        return Distribution.of(mean.utilization(), mean.topology().linkCount());
    }

    public Distribution stall() {
        return Distribution.of(mean.stall(), mean.topology().linkCount());
    }

    /** What all links carried, so that a byte counts once for each hop; NaN if no link has a figure. */
    public double linkBytes() {
        return known(mean.utilization())
                .mapToDouble(link -> mean.gbpsOrZero(link)
                        * 1e9
                        / Byte.SIZE
                        * mean.utilization().seconds(link))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    /** The links with the highest of these figures, highest first, without those at 0. */
    public List<Integer> worst(Shares shares, int limit) {
        return known(shares)
                .filter(link -> shares.get(link) > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(link -> -shares.get(link)))
                .limit(limit)
                .toList();
    }

    private IntStream known(Shares shares) {
        return IntStream.range(0, mean.topology().linkCount()).filter(shares::isKnown);
    }
}

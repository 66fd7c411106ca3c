package weir.analytics.frame;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.topology.Topology;

/**
 * The mean of consecutive frames, as one longer frame on the last frame's topology. Each figure is weighted by the
 * time that it covers, or by its packets if it is one of the {@link Marks}, so missed sweeps are bridged, and time with
 * no figure at all counts for nothing. A link that leaves the topology and returns keeps what it carried before.
 */
public final class Period {
    private final Mean utilization = new Mean();
    private final Mean stall = new Mean();
    /** By their place in {@link Marks#all}. Most fabrics have none. */
    private final Map<Integer, Mean> marks = new HashMap<>();

    private final Map<Counter, Mean> impacts = new EnumMap<>(Counter.class);
    private long startNanos;
    private @Nullable Frame last;

    public static Optional<Frame> meanOf(Iterable<Frame> frames) {
        Period period = new Period();
        frames.forEach(period::add);
        return period.mean();
    }

    public void add(Frame frame) {
        Topology before = last == null ? Topology.EMPTY : last.topology();
        if (!before.equals(frame.topology())) {
            LinkMapping mapping = new LinkMapping(before, frame.topology());
            utilization.remap(before, frame.topology(), mapping);
            stall.remap(before, frame.topology(), mapping);
            marks.values().forEach(mean -> mean.remap(before, frame.topology(), mapping));
            impacts.values().forEach(mean -> mean.remap(before, frame.topology(), mapping));
        }
        if (last == null) {
            startNanos = frame.startNanos();
        }
        last = frame;
        utilization.add(frame.utilization());
        stall.add(frame.stall());
        for (int figure = 0; figure < Marks.FIGURES; figure++) {
            Shares shares = frame.marks().all().get(figure);
            if (!shares.isNone()) {
                marks.computeIfAbsent(figure, unused -> Mean.on(frame.topology()))
                        .add(shares);
            }
        }
        frame.impacts()
                .forEach((counter, shares) -> impacts.computeIfAbsent(counter, unused -> Mean.on(frame.topology()))
                        .add(shares));
    }

    /** None until a frame has been added. */
    public Optional<Frame> mean() {
        Map<Counter, Shares> meanImpacts = impacts.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, entry -> entry.getValue().result()));
        Shares sending = utilization.result();
        Marks meanMarks = Marks.of(figure -> {
            Mean mean = marks.get(figure);
            return mean == null ? Shares.NONE : mean.resultOfPackets();
        });
        return Optional.ofNullable(last)
                .map(frame -> new Frame(
                        frame.state(),
                        startNanos,
                        frame.endNanos(),
                        sending,
                        stall.result(sending),
                        meanMarks,
                        meanImpacts));
    }

    private record Sum(double counted, double weight, double seconds, boolean estimated) {}

    private static final class Mean {
        private double[] counted = new double[0];
        private double[] weights = new double[0];
        private double[] seconds = new double[0];
        private boolean[] estimated = new boolean[0];
        private @Nullable Gap[] reasons = new Gap[0];
        private final Map<PortId, Sum> absent = new HashMap<>();

        static Mean on(Topology topology) {
            Mean mean = new Mean();
            mean.remap(Topology.EMPTY, topology, new LinkMapping(Topology.EMPTY, topology));
            return mean;
        }

        void remap(Topology from, Topology to, LinkMapping mapping) {
            for (int link = 0; link < from.linkCount(); link++) {
                if (to.link(from.portId(link)) == Topology.ABSENT) {
                    absent.put(
                            from.portId(link), new Sum(counted[link], weights[link], seconds[link], estimated[link]));
                }
            }
            counted = mapping.carry(counted, new double[mapping.size()]);
            weights = mapping.carry(weights, new double[mapping.size()]);
            seconds = mapping.carry(seconds, new double[mapping.size()]);
            estimated = mapping.carry(estimated, new boolean[mapping.size()]);
            reasons = mapping.carry(reasons, new Gap[mapping.size()]);
            for (int link = 0; link < to.linkCount(); link++) {
                Sum earlier = absent.remove(to.portId(link));
                if (earlier != null) {
                    counted[link] = earlier.counted();
                    weights[link] = earlier.weight();
                    seconds[link] = earlier.seconds();
                    estimated[link] = earlier.estimated();
                }
            }
        }

        void add(Shares shares) {
            for (int link = 0; link < seconds.length; link++) {
                if (shares.isKnown(link)) {
                    counted[link] += shares.asCounted(link) * shares.weight(link);
                    weights[link] += shares.weight(link);
                    seconds[link] += shares.seconds(link);
                    estimated[link] |= shares.isEstimated(link);
                } else if (reasons[link] == null || reasons[link] == Gap.MISSED) {
                    reasons[link] = shares.gap(link).orElseThrow();
                }
            }
        }

        /** The mean of a stall, with its estimates bounded by the mean utilization. */
        Shares result(Shares utilization) {
            Shares mean = result();
            for (int link = 0; link < estimated.length; link++) {
                if (estimated[link]) {
                    mean.estimate(link, utilization);
                }
            }
            return mean;
        }

        Shares resultOfPackets() {
            Shares mean = result();
            for (int link = 0; link < seconds.length; link++) {
                if (mean.isKnown(link)) {
                    mean.setOfPackets(link, mean.asCounted(link), weights[link], seconds[link], estimated[link]);
                }
            }
            return mean;
        }

        Shares result() {
            Shares mean = new Shares(seconds.length);
            for (int link = 0; link < seconds.length; link++) {
                if (seconds[link] > 0) {
                    mean.set(link, weights[link] > 0 ? counted[link] / weights[link] : 0, seconds[link]);
                } else {
                    mean.setGap(link, Objects.requireNonNullElse(reasons[link], Gap.MISSED));
                }
            }
            return mean;
        }
    }
}

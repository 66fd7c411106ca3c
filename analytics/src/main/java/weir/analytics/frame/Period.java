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
 * time that it covers, so missed sweeps are bridged, and time with no figure at all counts for nothing. A link
 * that leaves the topology and returns keeps what it carried before.
 */
public final class Period {
    private final Mean utilization = new Mean();
    private final Mean stall = new Mean();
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
            impacts.values().forEach(mean -> mean.remap(before, frame.topology(), mapping));
        }
        if (last == null) {
            startNanos = frame.startNanos();
        }
        last = frame;
        utilization.add(frame.utilization());
        stall.add(frame.stall());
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
        return Optional.ofNullable(last)
                .map(frame -> new Frame(
                        frame.state(), startNanos, frame.endNanos(), sending, stall.result(sending), meanImpacts));
    }

    private record Sum(double busySeconds, double seconds, boolean estimated) {}

    private static final class Mean {
        private double[] busySeconds = new double[0];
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
                    absent.put(from.portId(link), new Sum(busySeconds[link], seconds[link], estimated[link]));
                }
            }
            busySeconds = mapping.carry(busySeconds, new double[mapping.size()]);
            seconds = mapping.carry(seconds, new double[mapping.size()]);
            estimated = mapping.carry(estimated, new boolean[mapping.size()]);
            reasons = mapping.carry(reasons, new Gap[mapping.size()]);
            for (int link = 0; link < to.linkCount(); link++) {
                Sum earlier = absent.remove(to.portId(link));
                if (earlier != null) {
                    busySeconds[link] = earlier.busySeconds();
                    seconds[link] = earlier.seconds();
                    estimated[link] = earlier.estimated();
                }
            }
        }

        void add(Shares shares) {
            for (int link = 0; link < seconds.length; link++) {
                if (shares.isKnown(link)) {
                    busySeconds[link] += shares.asCounted(link) * shares.seconds(link);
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

        Shares result() {
            Shares mean = new Shares(seconds.length);
            for (int link = 0; link < seconds.length; link++) {
                if (seconds[link] > 0) {
                    mean.set(link, busySeconds[link] / seconds[link], seconds[link]);
                } else {
                    mean.setGap(link, Objects.requireNonNullElse(reasons[link], Gap.MISSED));
                }
            }
            return mean;
        }
    }
}

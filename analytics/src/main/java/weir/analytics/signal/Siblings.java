package weir.analytics.signal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

/**
 * The ports that should read alike: those with one part number and rate, all in switches or all in adapters. A switch's
 * modules share its air, so temperatures are compared within it.
 */
public final class Siblings {

    /** Fewer say nothing of what is usual. */
    static final int FEWEST = 5;

    /** How many standard deviations the upper quartile of a normal distribution lies above its median. */
    private static final double QUARTILE_SIGMAS = 0.6745;

    private record Kind(@Nullable String partNumber, LinkRate rate, boolean inSwitch, int place) {}

    /** The median of a gauge over so many ports. */
    public record Usual(double median, int ports) {}

    private final Topology topology;
    private final @Nullable PortDiagnostics[] byLink;

    public Siblings(Topology topology, Diagnostics diagnostics) {
        this(topology, diagnostics, link -> true);
    }

    Siblings(Topology topology, Diagnostics diagnostics, IntPredicate counts) {
        this.topology = topology;
        byLink = new PortDiagnostics[topology.linkCount()];
        diagnostics.byPort().forEach((port, found) -> {
            int link = topology.link(port);
            if (link != Topology.ABSENT && counts.test(link)) {
                byLink[link] = found;
            }
        });
    }

    /** Empty if the link's port has too few siblings with this gauge. */
    public Optional<Usual> usual(int link, Gauge gauge) {
        if (byLink[link] == null) {
            return Optional.empty();
        }
        Kind kind = kind(link, gauge);
        double[] values = having(gauge)
                .filter(other -> kind(other, gauge).equals(kind))
                .mapToDouble(other -> value(other, gauge))
                .toArray();
        return values.length < FEWEST ? Optional.empty() : Optional.of(new Usual(median(values), values.length));
    }

    /** The links of the ports that have this gauge, each with its siblings. */
    Stream<int[]> groups(Gauge gauge) {
        Map<Kind, IntStream.Builder> groups = new HashMap<>();
        having(gauge)
                .forEach(link -> groups.computeIfAbsent(kind(link, gauge), first -> IntStream.builder())
                        .add(link));
        return groups.values().stream().map(links -> links.build().toArray());
    }

    IntStream links() {
        return IntStream.range(0, byLink.length).filter(link -> byLink[link] != null);
    }

    PortDiagnostics at(int link) {
        return Objects.requireNonNull(byLink[link]);
    }

    double value(int link, Gauge gauge) {
        return at(link).gauges().getOrDefault(gauge, Double.NaN);
    }

    private IntStream having(Gauge gauge) {
        return links().filter(link -> Double.isFinite(value(link, gauge)));
    }

    private Kind kind(int link, Gauge gauge) {
        int node = topology.source(link);
        boolean inSwitch = topology.isSwitch(node);
        return new Kind(
                at(link).partNumber(),
                topology.rate(link),
                inSwitch,
                inSwitch && gauge == Gauge.TEMPERATURE_CELSIUS ? node : Topology.ABSENT);
    }

    /** Of an even number the lower, so that it is a value that some port has. */
    static double median(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(sorted.length - 1) / 2];
    }

    /**
     * A standard deviation that a few bad ports do not widen, taken from the worse half alone. The median absolute
     * deviation would be 0 for modules that report in coarse steps, as soon as half of them agree.
     */
    static double spread(double[] badness) {
        double[] sorted = badness.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) * 3 / 4] - sorted[(sorted.length - 1) / 2]) / QUARTILE_SIGMAS;
    }
}

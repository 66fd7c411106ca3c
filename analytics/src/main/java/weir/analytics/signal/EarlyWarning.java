package weir.analytics.signal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.Measures;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.topology.Topology;

/**
 * Finds the {@link Sign}s in one set of readings. A gauge is compared with its limit, with the median of its siblings,
 * and with the median of its own oldest readings of the last four weeks. It takes time n log n in the ports.
 */
public final class EarlyWarning {

    /** A week less than is kept, so that last week's sweeps can be judged again as they were. */
    private static final int PAST_DAYS = 28;

    private static final int FEWEST_DAYS = 3;
    private static final int BASELINE_DAYS = 5;

    /** Were siblings spread normally, one port in three million would lie so far out. */
    private static final double SIGMAS = 5;

    /** More ports than this, and than a tenth, that all stand out are a class of their own, such as longer fibres. */
    private static final int MOST_OUTLIERS = 3;

    /** Keeps a rate that is just a hundred times another from falling short by rounding. */
    private static final double ROUNDING = 1e-9;

    private record Baseline(double value, int daysAgo) {}

    private final Topology topology;
    private final Siblings ports;
    private final PortPasts pasts;
    private final IntPredicate isWarnedOf;
    private final long wallNanos;
    private final NavigableMap<Integer, List<Sign>> signs = new TreeMap<>();

    private EarlyWarning(Topology topology, Siblings ports, PortPasts pasts, IntPredicate isWarnedOf, long wallNanos) {
        this.topology = topology;
        this.ports = ports;
        this.pasts = pasts;
        this.isWarnedOf = isWarnedOf;
        this.wallNanos = wallNanos;
    }

    /**
     * Adds the readings to the pasts, and gives the signs by the link that leaves their port.
     *
     * @param counts whether a link's reading is of the cable as it is now
     * @param isWarnedOf whether a link's cable had a warning until now
     */
    public static NavigableMap<Integer, List<Sign>> find(
            Topology topology,
            Diagnostics diagnostics,
            PortPasts pasts,
            IntPredicate counts,
            IntPredicate isWarnedOf,
            long wallNanos) {
        Siblings ports = new Siblings(topology, diagnostics, counts);
        pasts.note(topology, ports, wallNanos);
        EarlyWarning warning = new EarlyWarning(topology, ports, pasts, isWarnedOf, wallNanos);
        SignalRule.ALL.forEach(rule -> ports.groups(rule.gauge()).forEach(group -> warning.judge(rule, group)));
        ports.links().forEach(warning::judgeOverload);
        return warning.signs;
    }

    private void judge(SignalRule rule, int[] group) {
        double[] values = Arrays.stream(group)
                .mapToDouble(link -> ports.value(link, rule.gauge()))
                .toArray();
        double[] badness = Arrays.stream(values).map(rule::badness).toArray();
        @Nullable Baseline[] baselines = new Baseline[group.length];
        double[] rises = new double[group.length];
        for (int at = 0; at < group.length; at++) {
            Baseline baseline = baseline(group[at], rule.gauge());
            baselines[at] = baseline;
            rises[at] = baseline == null ? Double.NaN : badness[at] - rule.badness(baseline.value());
        }
        double usual = Siblings.median(values);
        double standsOut = standsOut(rule, badness);
        double risen = rule.fromPast() + (rule.driftsWithSiblings() ? drift(rises) : 0);
        for (int at = 0; at < group.length; at++) {
            int link = group[at];
            double slack = ROUNDING + (isWarnedOf.test(link) ? rule.slack() : 0);
            double limit = rule.limit(ports.at(link));
            boolean byLimit = badness[at] + slack >= rule.badness(limit) - rule.nearLimit();
            boolean bySiblings = badness[at] + slack >= standsOut;
            Baseline byPast =
                    rises[at] + slack >= risen && badness[at] + slack >= rule.harmless(true) ? baselines[at] : null;
            if (byLimit || bySiblings || byPast != null) {
                add(
                        link,
                        new Sign(
                                rule.gauge(),
                                values[at],
                                byLimit ? limit : null,
                                bySiblings ? usual : null,
                                bySiblings ? group.length : 0,
                                byPast == null ? null : byPast.value(),
                                byPast == null ? 0 : byPast.daysAgo()));
            }
        }
    }

    /** The badness from which a port stands out of its siblings. */
    private static double standsOut(SignalRule rule, double[] badness) {
        double least = Math.max(
                rule.harmless(false),
                Siblings.median(badness) + Math.max(rule.fromSiblings(), SIGMAS * Siblings.spread(badness)));
        long outliers = Arrays.stream(badness)
                .filter(value -> value + ROUNDING >= least)
                .count();
        return badness.length < Siblings.FEWEST || outliers > Math.max(MOST_OUTLIERS, badness.length / 10)
                ? Double.POSITIVE_INFINITY
                : least;
    }

    private static double drift(double[] rises) {
        double[] known = Arrays.stream(rises).filter(Double::isFinite).toArray();
        return known.length < Siblings.FEWEST ? 0 : Math.max(0, Siblings.median(known));
    }

    private @Nullable Baseline baseline(int link, Gauge gauge) {
        PortDiagnostics reading = ports.at(link);
        SignalDays days = pasts.daysOf(topology, link, reading);
        int today = SignalDays.dayOf(PortPasts.nanosOf(reading, wallNanos));
        int[] oldest = days.daysWith(gauge)
                .filter(day -> day >= today - PAST_DAYS && day < today)
                .limit(BASELINE_DAYS)
                .toArray();
        if (oldest.length < FEWEST_DAYS) {
            return null;
        }
        double median = Siblings.median(
                Arrays.stream(oldest).mapToDouble(day -> days.value(day, gauge)).toArray());
        int then = Arrays.stream(oldest)
                .filter(day -> days.value(day, gauge) == median)
                .max()
                .orElseThrow();
        return new Baseline(median, today - then);
    }

    /** Too much light blinds a receiver, and shows on its strongest lane. */
    private void judgeOverload(int link) {
        AlarmRange alarms = ports.at(link).alarms().get(Gauge.RX_POWER_DBM);
        if (alarms != null) {
            ports.at(link).lanes().getOrDefault(Gauge.RX_POWER_DBM, Measures.NONE).stream()
                    .filter(dbm -> dbm > alarms.high())
                    .max()
                    .ifPresent(dbm -> add(link, new Sign(Gauge.RX_POWER_DBM, dbm, alarms.high(), null, 0, null, 0)));
        }
    }

    private void add(int link, Sign sign) {
        signs.computeIfAbsent(link, first -> new ArrayList<>()).add(sign);
    }
}

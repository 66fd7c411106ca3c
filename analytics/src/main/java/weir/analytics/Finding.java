package weir.analytics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;

/**
 * Something that is wrong now. Its kind and place are its identity: while they recur, it is the same trouble.
 *
 * @param kind a word in camel case, such as {@code collidingRoutes} or {@code symbolErrors}
 * @param place port 0 stands for the whole node
 * @param sentence what is wrong, where, and what to do about it; for people only, so nothing reads it back
 * @param jobs the ids of the jobs that it slows or, if it is a fault, touches
 */
public record Finding(
        String kind, PortId place, Severity severity, Figures figures, String sentence, List<String> jobs) {
    /** The place of a trouble that lies at no node. None has this GUID. */
    public static final PortId WHOLE_FABRIC = new PortId(new Guid(0), 0);

    /** From the mildest to the worst. */
    public static final Comparator<Finding> BY_HARM =
            Comparator.comparing(Finding::severity).thenComparing(Finding::figures, Figures.BY_HARM);

    /**
     * How bad it is: more is worse. Lost bandwidth counts first, then the others in order. Null is unknown, or does not apply.
     *
     * @param share of the time in which a root held traffic back
     * @param spread the busiest port's utilization less the idlest's, where they should be alike
     * @param lostGbps what waited for a root, or what a degraded link lacks
     * @param count errors, discards, downs, cables or routes
     * @param stretch of the slowest job whose worst root it is
     * @param lostGpus the most GPUs' worth of time that it costs
     */
    public record Figures(
            @Nullable Double share,
            @Nullable Double spread,
            @Nullable Double lostGbps,
            @Nullable Double count,
            @Nullable Double bitErrorRate,
            @Nullable Double stretch,
            @Nullable Double lostGpus) {
        public static final Figures NONE = new Figures(null, null, null, null, null);

        private static final Comparator<@Nullable Double> UNKNOWN_FIRST =
                Comparator.nullsFirst(Comparator.<Double>naturalOrder());

        public static final Comparator<Figures> BY_HARM = Comparator.comparing(Figures::lostGbps, UNKNOWN_FIRST)
                .thenComparing((a, b) -> Arrays.compare(a.toArray(), b.toArray(), UNKNOWN_FIRST));

        /** Of a finding that slows no job. */
        public Figures(
                @Nullable Double share,
                @Nullable Double spread,
                @Nullable Double lostGbps,
                @Nullable Double count,
                @Nullable Double bitErrorRate) {
            this(share, spread, lostGbps, count, bitErrorRate, null, null);
        }

        public @Nullable Double[] toArray() {
            return new Double[] {share, spread, lostGbps, count, bitErrorRate, stretch, lostGpus};
        }
    }

    /** From least to most. */
    public enum Severity {
        /** Worth knowing, but no reason to wake anyone, so it opens no incident. */
        INFO,
        WARNING,
        /** Someone should wake up: connectivity is lost, a cable is failing, or the loss is large. */
        CRITICAL
    }

    public Finding {
        jobs = List.copyOf(jobs);
    }

    /** One that has no degrees but its severity. */
    public Finding(String kind, PortId place, Severity severity, String sentence, List<String> jobs) {
        this(kind, place, severity, Figures.NONE, sentence, jobs);
    }

    /** This one, with these in place of its own. */
    public Finding with(PortId otherPlace, Severity otherSeverity, List<String> otherJobs) {
        return new Finding(kind, otherPlace, otherSeverity, figures, sentence, otherJobs);
    }
}

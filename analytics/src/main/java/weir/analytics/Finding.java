package weir.analytics;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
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
     * How bad it is: more is worse, and an earlier figure counts before a later one. Null is unknown, or does not apply.
     *
     * @param share of the time in which a root held traffic back
     * @param spread the busiest port's utilization less the idlest's, where they should be alike
     * @param lostGbps what waited for a root, or what a degraded link lacks
     * @param count errors, discards, downs, cables or routes
     * @param stretch of the slowest job whose worst root it is
     */
    public record Figures(
            @Nullable Double share,
            @Nullable Double spread,
            @Nullable Double lostGbps,
            @Nullable Double count,
            @Nullable Double bitErrorRate,
            @Nullable Double stretch) {
        public static final Figures NONE = new Figures(null, null, null, null, null);

        public static final Comparator<Figures> BY_HARM = (a, b) ->
                Arrays.compare(a.toArray(), b.toArray(), Comparator.nullsFirst(Comparator.<Double>naturalOrder()));

        /** Of a finding that slows no job. */
        public Figures(
                @Nullable Double share,
                @Nullable Double spread,
                @Nullable Double lostGbps,
                @Nullable Double count,
                @Nullable Double bitErrorRate) {
            this(share, spread, lostGbps, count, bitErrorRate, null);
        }

        public @Nullable Double[] toArray() {
            return new Double[] {share, spread, lostGbps, count, bitErrorRate, stretch};
        }
    }

    /** From least to most. */
    public enum Severity {
        /** Worth knowing, but no reason to wake anyone, so it opens no incident. */
        INFO,
        WARNING,
        CRITICAL
    }

    public Finding {
        jobs = List.copyOf(jobs);
    }

    /** One that has no degrees but its severity. */
    public Finding(String kind, PortId place, Severity severity, String sentence, List<String> jobs) {
        this(kind, place, severity, Figures.NONE, sentence, jobs);
    }

    /** This one, saying how much it slows a job. */
    public Finding slowing(String job, double stretch) {
        return new Finding(
                kind,
                place,
                severity,
                new Figures(
                        figures.share, figures.spread, figures.lostGbps, figures.count, figures.bitErrorRate, stretch),
                sentence + " Job " + job + " is slowed " + Wording.times(stretch) + ".",
                jobs);
    }

    /** This one, with the worse severity and the jobs of both. */
    public Finding joinedWith(Finding other) {
        List<String> both = Stream.concat(jobs.stream(), other.jobs.stream())
                .distinct()
                .sorted()
                .toList();
        return new Finding(kind, place, Collections.max(List.of(severity, other.severity)), figures, sentence, both);
    }
}

package weir.analytics.verdicts;

import java.util.Collections;
import java.util.List;
import weir.analytics.Wording;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultText;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;

/**
 * Whether the network slows a job.
 *
 * @param sentGbps what its adapters sent while it ran, or NaN if too few were read
 * @param roots where it was held back, worst first
 * @param held for each of those, the part of its time in which it was held back there
 * @param collidesWith the other jobs that were at those roots while it was held back there
 * @param faults on its hosts' cables or on its ways while it ran, worst first. They need not have slowed it
 */
public record Verdict(
        Job job,
        Cause cause,
        double sentGbps,
        Stretch stretch,
        List<Root> roots,
        List<Double> held,
        List<String> collidesWith,
        List<Outlier> outliers,
        List<Fault> faults) {
    /** Of a job that met no fault, and that its roots held back alike. */
    public Verdict(
            Job job,
            Cause cause,
            double sentGbps,
            Stretch stretch,
            List<Root> roots,
            List<String> collidesWith,
            List<Outlier> outliers) {
        this(
                job,
                cause,
                sentGbps,
                stretch,
                roots,
                Collections.nCopies(roots.size(), 1.0),
                collidesWith,
                outliers,
                List.of());
    }

    /** What slows it. */
    public enum Cause {
        FABRIC,
        HOST,
        NO_SIGN,
        TOO_LITTLE_DATA
    }

    static Verdict tooLittleData(Job job, double sentGbps) {
        return new Verdict(job, Cause.TOO_LITTLE_DATA, sentGbps, Stretch.UNKNOWN, List.of(), List.of(), List.of());
    }

    public Verdict meeting(List<Fault> met) {
        return new Verdict(job, cause, sentGbps, stretch, roots, held, collidesWith, outliers, met);
    }

    public String sentence(Topology topology) {
        return faults.isEmpty()
                ? slowing(topology)
                : slowing(topology) + " "
                        + naming(faults.size(), FaultText.of(faults.get(0)).title());
    }

    /** The sentence on the faults that a job met. */
    public static String naming(int faults, String worst) {
        return (faults == 1 ? "It met a fault: " : "It met " + faults + " faults, among them ") + worst + ".";
    }

    private String slowing(Topology topology) {
        if (cause == Cause.TOO_LITTLE_DATA) {
            return Double.isNaN(sentGbps)
                    ? "Cannot tell: too few of its hosts match an adapter that was read."
                    : "Cannot tell: the counters of waiting or of marks that would show what slows it are missing.";
        }
        if (cause == Cause.NO_SIGN) {
            return "No sign that the fabric or a host slows it.";
        }
        if (!stretch.isSlowed()) {
            return "The fabric does not hold it back, but " + outliers.get(0).clause(topology) + ".";
        }
        String slowed = "Slowed " + Wording.times(stretch.factor());
        if (roots.isEmpty()) {
            return slowed + ", at a link that could not be found.";
        }
        Root worst = roots.get(0);
        int link = worst.link();
        return (worst.throttles() && worst.confidence() == Confidence.LOW
                        ? "Probably slowed " + Wording.times(stretch.factor())
                        : slowed)
                + (cause == Cause.HOST
                        ? (worst.kind() == RootKind.MANY_SENDERS ? " by incast at " : " by ")
                                + topology.node(topology.target(link)).displayName()
                        : " by the fabric, at " + Wording.link(topology, link))
                + (collidesWith.isEmpty()
                        ? "."
                        : ". It collides with " + (collidesWith.size() == 1 ? "job " : "jobs ")
                                + String.join(", ", collidesWith) + ".");
    }
}

package weir.monitor.accounts;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.CourseStep;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Loss;
import weir.analytics.accounts.Tally;
import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;
import weir.fabric.FabricId;
import weir.fabric.Names;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.jobs.Job;

/**
 * "Was it the network?", for one run of a job.
 *
 * @param course its stretch over time
 * @param runs all under its id on that fabric, the latest first
 * @param elsewhere the other fabrics that have a job of that id
 * @param cut whether the figures are of a period that was asked for, and not of the whole run
 * @param complete false while some of its sweeps are still to be gone through
 */
public record JobAnswer(
        JobAccount account,
        List<CourseStep> course,
        List<JobAccount> runs,
        List<FabricId> elsewhere,
        Provenance provenance,
        boolean cut,
        boolean complete) {

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** Of a run that was watched for less, the first line says so. */
    private static final double MOSTLY = 0.8;

    /** Always five. The first can stand alone. */
    public List<String> lines() {
        Job job = account.job();
        return Stream.of(
                        "Job " + job.id() + (job.name().isEmpty() ? "" : " (" + job.name() + ")") + ": " + verdict(),
                        "Run:     " + run(),
                        "Cause:   " + cause(),
                        "Cost:    " + cost(),
                        "Watched: " + watched())
                .map(line -> UNPRINTABLE.matcher(line).replaceAll("?"))
                .toList();
    }

    private String verdict() {
        Tally tally = account.tally();
        String times = Wording.times(tally.stretch());
        String scope = cut
                ? " in that period"
                : account.watchedShare() < MOSTLY ? " while Weir watched, which was " + share() + " of its run" : "";
        return switch (tally.verdict()) {
            case TOO_LITTLE_DATA -> "cannot tell whether the network slowed it.";
            case FABRIC -> "yes, the network slowed it. Its communication took " + times + " as long" + scope + ".";
            case HOST ->
                tally.stretch() >= Stretch.SLOWED
                        ? "a host slowed it, not the fabric. Its communication took " + times + " as long" + scope + "."
                        : "the fabric did not slow it" + scope + ", but one of its hosts lagged.";
            case NO_SIGN ->
                tally.slowed() > 0
                        ? "hardly. It was slowed for only " + span(tally.slowed()) + scope + ", by up to "
                                + Wording.times(tally.worstStretch()) + "."
                        : "no, there is no sign that the network slowed it" + scope + ".";
        };
    }

    private String run() {
        Job job = account.job();
        Instant start = account.start();
        Instant end = account.end();
        Instant goneBy = account.goneBy();
        StringJoiner parts = new StringJoiner(", ", "", ".");
        if (!job.user().isEmpty()) {
            parts.add("user " + job.user());
        }
        if (!job.account().isEmpty()) {
            parts.add("account " + job.account());
        }
        parts.add((account.gpus() == 0
                        ? ""
                        : Wording.count(account.gpus(), "GPU") + (job.gpus() == 0 ? " (one per adapter)" : "") + " on ")
                + Wording.count(job.hosts().size(), "host"));
        if (start != null && end != null) {
            parts.add("from " + time(start) + " to " + time(end)
                    + (goneBy != null && account.endedUnseen() ? " or at most " + time(goneBy) : ""));
        } else {
            parts.add((start == null ? "" : "started " + time(start) + ", ")
                    + (account.hasEnded() ? "ended" : "running when last listed"));
        }
        if (runs.size() > 1) {
            parts.add("run "
                    + (runs.size() - runs.stream().map(JobAccount::run).toList().indexOf(account.run())) + " of "
                    + runs.size());
        }
        return parts.toString();
    }

    private String cause() {
        Tally tally = account.tally();
        List<Charge> slowing = account.causes();
        List<Charge> faults = account.charges().stream().filter(Charge::fault).toList();
        String main = !tally.isKnown()
                ? "unknown."
                : slowing.isEmpty()
                        ? "none found."
                        : slowing.get(0).title()
                                + (slowing.size() == 1
                                        ? "."
                                        : ", and " + Wording.count(slowing.size() - 1, "lesser cause") + ".");
        if (faults.isEmpty()) {
            return main + (tally.isKnown() ? " It met no fault." : "");
        }
        List<Charge> others = faults.stream()
                .filter(fault -> slowing.isEmpty() || !fault.equals(slowing.get(0)))
                .toList();
        return others.isEmpty()
                ? main
                : main + " " + Verdict.naming(faults.size(), others.get(0).title());
    }

    private String cost() {
        Loss loss = account.tally().loss();
        return !account.tally().isKnown()
                ? "unknown."
                : loss.mostGpuHours() == 0
                        ? "no GPU-hours lost."
                        : loss.range() + " GPU-hours lost. " + Loss.ASSUMPTION;
    }

    private String watched() {
        String fabric = (provenance == Provenance.SIMULATED ? "simulated fabric " : "fabric ") + account.fabric();
        String what;
        if (account.tally().isKnown() && !course.isEmpty()) {
            what = span(account.tally().watched()) + " on " + fabric + ", " + share() + " of its run, up to "
                    + time(Nanos.toInstant(course.get(course.size() - 1).toNanos())) + ".";
        } else if (course.isEmpty()) {
            what = "none of it: no two sweeps of " + fabric + " were analysed while it ran"
                    + (cut ? " in that period." : ".");
        } else {
            what = "none of it: on " + fabric
                    + ", too few sweeps read its hosts' adapters, or counters of waiting are missing.";
        }
        return what
                + (account.endedUnseen() ? " It ended while nobody swept." : "")
                + (complete ? "" : " More sweeps are still to be gone through.")
                + (elsewhere.isEmpty()
                        ? ""
                        : " That id is also on " + Names.some(elsewhere, 3) + "; name the fabric to see it there.");
    }

    private String share() {
        return account.tally().isKnown() && account.watchedShare() < 0.005
                ? "under 1%"
                : Wording.percent(account.watchedShare());
    }

    private static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String span(double seconds) {
        long whole = Math.round(seconds);
        long minutes = Math.round(seconds / 60);
        return whole < 1
                ? "under 1 s"
                : whole < 120
                        ? whole + " s"
                        : minutes < 120 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }
}

package weir.analytics.accounts;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.jobs.PlacedJob;
import weir.analytics.report.Report;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Nanos;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;
import weir.fabric.topology.Topology;

/**
 * One run of a job in one period.
 *
 * @param fromNanos from when it is known to have run in the period
 * @param gpus as the scheduler says, or else one for each adapter
 */
public record JobEntry(Job job, long fromNanos, long toNanos, int gpus, Tally tally, List<Charge> charges) {
    private static final double MOST_OF_A_FRAME = 0.5;

    /** One for each run in a period. */
    public static List<JobEntry> of(Report report) {
        Map<JobRun, JobEntry> entries = new LinkedHashMap<>();
        report.byTables().stream()
                .flatMap(part -> ofVerdicts(part).stream())
                .forEach(entry -> entries.merge(JobRun.of(entry.job), entry, JobEntry::then));
        return List.copyOf(entries.values());
    }

    private JobEntry then(JobEntry later) {
        return new JobEntry(
                later.job,
                fromNanos,
                later.toNanos,
                later.tally.isKnown() ? later.gpus : gpus,
                tally.plus(later.tally),
                Charge.merged(
                        Stream.concat(charges.stream(), later.charges.stream()).toList()));
    }

    private static List<JobEntry> ofVerdicts(Report report) {
        Map<JobRun, List<Frame>> framesOfRun = new HashMap<>();
        for (Frame frame : report.frames()) {
            frame.state().jobs().jobs().stream()
                    .filter(job -> PlacedJob.ranIn(job, frame))
                    .map(JobRun::of)
                    .distinct()
                    .forEach(run -> framesOfRun
                            .computeIfAbsent(run, first -> new ArrayList<>())
                            .add(frame));
        }
        Topology topology = report.diagnosis().topology();
        Hosts hosts = new Hosts(topology, report.settings().hostRule());
        List<JobEntry> entries = new ArrayList<>();
        for (Verdict verdict : report.diagnosis().verdicts()) {
            // An id in a hand-made list may look like one that the analysis made up.
            JobRun run = framesOfRun.containsKey(JobRun.of(verdict.job()))
                    ? JobRun.of(verdict.job())
                    : JobRun.underSchedulersId(verdict.job());
            Job job = verdict.job().withId(run.id());
            List<Frame> frames = Objects.requireNonNull(framesOfRun.get(run));
            double ran = frames.stream()
                    .mapToDouble(frame -> frame.seconds() * job.shareOf(frame.startNanos(), frame.endNanos()))
                    .sum();
            long first = frames.get(0).startNanos();
            long last = frames.get(frames.size() - 1).endNanos();
            Tally tally = restsOnAnEdge(job, frames)
                    ? Tally.NONE
                    : Tally.of(
                            verdict,
                            ran,
                            Math.min(
                                    ran,
                                    secondsRead(job, hosts, report.diagnosis().mean())));
            int gpus = job.gpus() > 0
                    ? job.gpus()
                    : tally.isKnown()
                            ? verdict.stretch().gpus()
                            : job.hosts().stream()
                                    .distinct()
                                    .mapToInt(host -> hosts.adaptersOf(host).size())
                                    .sum();
            List<Charge> charges = Charge.of(verdict, topology, tally.loss()).stream()
                    .filter(charge -> tally.isKnown() || charge.fault())
                    .toList();
            entries.add(new JobEntry(
                    job,
                    within(job.start(), first, last, first),
                    within(job.end(), first, last, last),
                    gpus,
                    tally,
                    charges));
        }
        return entries;
    }

    /**
     * A job that only starts or ends in the period shares its frame with whatever else had its hosts. A verdict on its
     * whole run would leave that frame out, unless the job was too short to have others.
     */
    private static boolean restsOnAnEdge(Job job, List<Frame> frames) {
        Frame frame = frames.get(0);
        boolean brief = job.start() != null
                && job.end() != null
                && Duration.between(job.start(), job.end())
                                .compareTo(Duration.ofNanos(frame.endNanos() - frame.startNanos())
                                        .multipliedBy(2))
                        < 0;
        return !brief
                && frames.stream().allMatch(each -> job.shareOf(each.startNanos(), each.endNanos()) < MOST_OF_A_FRAME);
    }

    /** For how long the counters of a typical adapter of the job gave a rate. */
    private static double secondsRead(Job job, Hosts hosts, Frame mean) {
        double[] seconds = job.hosts().stream()
                .flatMap(host -> hosts.adaptersOf(host).stream())
                .flatMapToInt(mean.topology()::links)
                .filter(mean.utilization()::isKnown)
                .mapToDouble(mean.utilization()::seconds)
                .sorted()
                .toArray();
        return seconds.length == 0 ? 0 : seconds[seconds.length / 2];
    }

    private static long within(@Nullable Instant time, long first, long last, long otherwise) {
        return time == null || time.isBefore(Nanos.toInstant(first)) || time.isAfter(Nanos.toInstant(last))
                ? otherwise
                : Nanos.of(time);
    }
}

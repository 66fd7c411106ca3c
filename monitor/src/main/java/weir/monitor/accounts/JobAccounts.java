package weir.monitor.accounts;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.CourseStep;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.JobEntry;
import weir.analytics.accounts.Tally;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.jobs.JobRun;
import weir.fabric.jobs.JobState;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.PastReports;
import weir.monitor.live.LiveFabrics;
import weir.store.JobAccountTable;
import weir.store.JobPeriods;
import weir.store.Store;

/** Answers questions about jobs' accounts, after bringing those up to date. Any thread may call it. */
public final class JobAccounts {
    private static final Duration RECORDING_PATIENCE = Duration.ofSeconds(20);
    private static final Duration REPORT_PATIENCE = Duration.ofSeconds(20);

    /** A list is asked for again and again. */
    private static final Duration LIST_PATIENCE = Duration.ofSeconds(5);

    private static final Duration LIST_LAG = Duration.ofSeconds(30);
    private static final int MOST_STEPS = 200;

    /** As the diagnosis names the runs before the last. */
    private static final Pattern EARLIER_RUN = Pattern.compile("(.+)~([1-9]\\d{0,3})");

    private final Store store;
    private final JobAccountTable table;
    private final JobPeriods periods;
    private final Bookkeeper bookkeeper;
    private final PastReports past;
    private final LiveFabrics live;

    /** @param complete false while some of the period's sweeps are still to be gone through */
    public record JobListing(long total, List<JobAccount> accounts, boolean complete) {}

    /**
     * @param fabric null for whichever has the job
     * @param run null for the latest in the period
     * @param period null for the whole run
     */
    public record JobQuestion(
            String id,
            @Nullable FabricId fabric,
            @Nullable Long run,
            @Nullable TimeRange period) {}

    /** @param runs all of the job's on that fabric, the latest first */
    private record Match(FabricStatus status, JobAccount account, List<JobAccount> runs) {
        /** A site's own fabrics before recordings, then the latest run. One job may use several fabrics. */
        static final Comparator<Match> BY_CLAIM = Comparator.comparing((Match match) -> !match.status.isRecording())
                .thenComparing(match -> Objects.requireNonNullElse(match.account.start(), Instant.MIN))
                .thenComparing(match -> match.account.tally().isKnown())
                .thenComparingDouble(match -> match.account.tally().loss().mostGpuHours());
    }

    public JobAccounts(Store store, Bookkeeper bookkeeper, PastReports past, LiveFabrics live) {
        this.store = store;
        this.bookkeeper = bookkeeper;
        this.past = past;
        this.live = live;
        table = new JobAccountTable(store);
        periods = new JobPeriods(store);
    }

    public JobListing list(
            FabricId fabric, JobAccountTable.JobFilter filter, JobAccountTable.JobOrder order, int limit) {
        FabricStatus status = live.require(fabric);
        boolean complete = catchUp(status, filter.fromNanos(), filter.toNanos());
        JobAccountTable.JobPage page = table.list(fabric, filter, order, limit);
        return new JobListing(page.total(), asOf(status, page.accounts()), complete);
    }

    /** Returns false while some of the period's sweeps are still to be gone through. */
    public boolean bringUpToDate(FabricStatus fabric, TimeRange period) {
        return bookkeeper.settle(fabric.id(), period.fromNanos(), period.toNanos(), REPORT_PATIENCE);
    }

    /** Lists are polled, so the period under way may lag a little. */
    private boolean catchUp(FabricStatus status, long fromNanos, long toNanos) {
        if (status.whole() != null) {
            return bookkeeper.settle(status.id(), fromNanos, toNanos, RECORDING_PATIENCE);
        }
        return periods.due(status.id(), fromNanos, toNanos).stream()
                        .allMatch(due -> due.sweeps() > 1
                                && due.endNanos() > status.slot().startNanos()
                                && due.lastNanos() > status.slot().startNanos() - LIST_LAG.toNanos())
                || bookkeeper.settle(status.id(), fromNanos, toNanos, LIST_PATIENCE);
    }

    /**
     * @param patience how long to wait for its latest sweeps to be gone through
     * @throws RefusedException if no fabric has such a job
     */
    public JobAnswer answer(JobQuestion question, Duration patience) {
        List<FabricStatus> fabrics = question.fabric == null ? live.all() : List.of(live.require(question.fabric));
        long deadline = System.nanoTime() + patience.toNanos();
        boolean complete = true;
        List<Match> matches = matches(fabrics, question);
        // A job that is short, or in a recording that has just arrived, may be in no period that has been made.
        for (FabricStatus status : fabrics) {
            if (matches.isEmpty()
                    || (status.isRecording() && matches.get(0).status.isRecording())) {
                complete &= bookkeeper.settle(status.id(), Long.MIN_VALUE, Long.MAX_VALUE, left(deadline));
            }
        }
        for (Match match : matches) {
            complete &= settle(match, question, deadline);
        }
        matches = matches(
                fabrics.stream()
                        .map(status -> live.find(status.id()).orElse(status))
                        .toList(),
                question);
        if (matches.isEmpty()) {
            throw unknown(question, complete);
        }
        Match best = matches.get(0);
        JobAccount account = best.account;
        List<CourseStep> course = new ArrayList<>(table.course(account.fabric(), account.run()));
        if (question.period != null) {
            account = cut(account, course, question.period);
        }
        return new JobAnswer(
                account,
                CourseStep.thinned(course, MOST_STEPS),
                best.runs,
                matches.stream().skip(1).map(match -> match.status.id()).toList(),
                best.status.provenance(),
                question.period != null,
                complete);
    }

    /** Follows a run into later periods for as long as it turns up in them. */
    private boolean settle(Match match, JobQuestion question, long deadline) {
        JobAccount account = match.account;
        long from = account.job().start() == null
                ? Long.MIN_VALUE
                : clamped(account.job().start());
        while (true) {
            JobAccount.Seen seen = account.seen();
            long to = !account.hasEnded() || seen == null
                    ? Long.MAX_VALUE
                    : Nanos.of(seen.last()) + JobPeriods.LENGTH_NANOS;
            if (!bookkeeper.settle(account.fabric(), from, to, left(deadline))) {
                return false;
            }
            account = match(match.status, question).orElse(match).account;
            if (to == Long.MAX_VALUE || Objects.equals(account.seen(), seen)) {
                return true;
            }
        }
    }

    private List<Match> matches(List<FabricStatus> fabrics, JobQuestion question) {
        return fabrics.stream()
                .flatMap(status -> match(status, question).stream())
                .sorted(Match.BY_CLAIM.reversed())
                .toList();
    }

    private Optional<Match> match(FabricStatus status, JobQuestion question) {
        Matcher earlier = EARLIER_RUN.matcher(question.id);
        String id = earlier.matches() ? earlier.group(1) : question.id;
        List<JobAccount> runs = new ArrayList<>(asOf(status, table.runsOf(status.id(), id)));
        // The store lags behind the latest sweep.
        status.state().jobs().jobs().stream()
                .filter(job -> (job.id().equals(id) || job.rawId().equals(id))
                        && job.phase() == JobState.Phase.RUNNING
                        && job.end() == null)
                .map(job -> JobAccount.unwatched(status.id(), job))
                .filter(listed -> runs.stream().noneMatch(known -> known.run() == listed.run()))
                .findFirst()
                .ifPresent(listed -> runs.add(0, listed));
        List<JobAccount> fitting = runs.stream()
                .filter(account -> (question.run == null || account.run() == question.run)
                        && (question.period == null || reaches(account, question.period)))
                .toList();
        int place = earlier.matches() ? fitting.size() - Integer.parseInt(earlier.group(2)) : 0;
        if (place < 0 || fitting.isEmpty()) {
            return Optional.empty();
        }
        JobAccount account = fitting.get(place);
        return Optional.of(new Match(
                status,
                account,
                runs.stream()
                        .filter(run -> run.job().id().equals(account.job().id()))
                        .toList()));
    }

    private static boolean reaches(JobAccount account, TimeRange period) {
        Instant start = account.start();
        Instant end = account.end();
        return (start == null || clamped(start) <= period.toNanos())
                && (end == null || clamped(end) >= period.fromNanos());
    }

    /** A job has ended once the latest sweep no longer lists it. */
    public static List<JobAccount> asOf(FabricStatus status, List<JobAccount> accounts) {
        Set<String> ids = accounts.stream().map(account -> account.job().id()).collect(Collectors.toSet());
        Set<JobRun> listed = status.state().jobs().jobs().stream()
                .filter(job -> ids.contains(job.id()))
                .map(JobRun::of)
                .collect(Collectors.toSet());
        return accounts.stream()
                .map(account -> listed.contains(JobRun.of(account.job()))
                        ? account
                        : account.with(account.job().unlisted()))
                .toList();
    }

    /** An entry that reaches beyond the period is made anew for its part within. If its sweeps are gone, it counts whole. */
    private JobAccount cut(JobAccount account, List<CourseStep> course, TimeRange period) {
        course.removeIf(step -> step.toNanos() <= period.fromNanos() || step.fromNanos() >= period.toNanos());
        long firstSweep = store.firstSlotNanos(account.fabric()).orElse(Long.MAX_VALUE);
        List<Charge> charges = new ArrayList<>();
        long from = Long.MAX_VALUE;
        long to = Long.MIN_VALUE;
        for (ListIterator<CourseStep> steps = course.listIterator(); steps.hasNext(); ) {
            CourseStep step = steps.next();
            TimeRange part = new TimeRange(
                    Math.max(step.fromNanos(), period.fromNanos()), Math.min(step.toNanos(), period.toNanos()));
            if (step.fromNanos() < firstSweep || part.equals(new TimeRange(step.fromNanos(), step.toNanos()))) {
                from = Math.min(from, step.fromNanos());
                to = step.toNanos();
                continue;
            }
            steps.remove();
            for (JobEntry entry : entriesOf(account.fabric(), part)) {
                if (JobRun.of(entry.job()).key() == account.run()) {
                    steps.add(new CourseStep(entry.fromNanos(), entry.toNanos(), entry.tally()));
                    charges.addAll(entry.charges());
                }
            }
        }
        table.charges(account.fabric(), List.of(account.run()), from, to)
                .values()
                .forEach(charges::addAll);
        return account.with(
                course.stream().map(CourseStep::tally).reduce(Tally.NONE, Tally::plus), Charge.merged(charges));
    }

    private List<JobEntry> entriesOf(FabricId fabric, TimeRange part) {
        try {
            return JobEntry.of(past.over(fabric, part, false));
        } catch (RefusedException e) {
            if (e.reason() != RefusedException.Reason.NOT_FOUND) {
                throw e;
            }
            return List.of(); // It lies between two sweeps.
        }
    }

    private RefusedException unknown(JobQuestion question, boolean complete) {
        String what = "Weir knows no job '" + question.id + "'"
                + (question.fabric == null ? "" : " on fabric " + question.fabric);
        if ((question.period != null || question.run != null)
                && !matches(live.all(), new JobQuestion(question.id, null, null, null))
                        .isEmpty()) {
            return RefusedException.notFound(what
                    + (question.run != null
                            ? " with that run."
                            : " in that period. Leave the period out to see its latest run."));
        }
        List<String> parts = table.partsOf(question.id);
        return RefusedException.notFound(what + ". "
                + (!parts.isEmpty()
                        ? "Name one of its parts, such as " + String.join(", ", parts) + "."
                        : !complete
                                ? "Some stored sweeps are still to be gone through, so try again later."
                                : "It has an account only of jobs that the scheduler listed with their hosts."));
    }

    private static Duration left(long deadline) {
        return Duration.ofNanos(Math.max(0, deadline - System.nanoTime()));
    }

    private static long clamped(Instant time) {
        return TimeUnit.SECONDS.toNanos(time.getEpochSecond());
    }
}

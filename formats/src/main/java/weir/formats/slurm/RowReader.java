package weir.formats.slurm;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobState;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.draft.JobsDraft;
import weir.formats.draft.Room;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;
import weir.formats.slurm.JobTimes.DateOrder;

/**
 * Turns one table's rows into jobs and host states. A cell that cannot be trusted is left unknown, with a warning.
 * From a date such as {@code 03/04/2026} on, rows wait for the table's end, since any of them may show the order.
 */
final class RowReader {
    private static final Pattern WITH_DECIMALS = Pattern.compile("\\d++\\.0++");
    private static final Pattern GROUPED_BY_DOTS = Pattern.compile("[1-9]\\d{0,2}\\.\\d{3}");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:\\.\\d++)?[eE]\\+?\\d++");
    private static final String DECIMALS =
            " has no job above it, so such ids are read as numbers that a spreadsheet wrote, not as steps";
    /** Of a job whose times were lost. Without a state, it would be taken to run. */
    private static final String UNKNOWN = "UNKNOWN";

    private record Waiting(SlurmRow row, Line line) {}

    private final Place place;
    private final JobsDraft draft;
    private final HostCells hostCells;
    private final List<Waiting> waiting = new ArrayList<>();
    private final Set<DateOrder> orders = EnumSet.allOf(DateOrder.class);
    private final Set<String> told = new HashSet<>();
    private @Nullable Job above;
    private String clusterAbove = "";
    private boolean onlySteps;

    RowReader(Place place) {
        this.place = place;
        this.draft = place.draft().jobs();
        this.hostCells = new HostCells(place);
    }

    /** A new header may begin a later list of the same jobs. */
    void startUnder(String header) {
        onlySteps = header.contains("STEPID");
        above = null;
    }

    void add(SlurmRow row, Line line) {
        if (!row.isJob()) {
            States.ofHost(row.get(Column.STATE))
                    .ifPresent(state -> hostCells.read(row, line).forEach(host -> draft.hostState(host, state)));
        } else if (waiting.isEmpty() && !needsOrder(row)) {
            addJob(row, line);
        } else {
            place.draft().room().take(Room.Item.ROW, 1 + line.text().length() / 128);
            waiting.add(new Waiting(row, line));
            Set<DateOrder> possible = ordersOf(row);
            if (!possible.isEmpty()) {
                orders.retainAll(possible);
            }
        }
    }

    void close() {
        waiting.forEach(held -> addJob(held.row(), held.line()));
        waiting.clear();
    }

    private void addJob(SlurmRow row, Line line) {
        String text = row.get(Column.ID);
        Matcher id = SlurmRow.ID.matcher(text);
        if (!id.matches() || SCIENTIFIC.matcher(text).matches()) {
            String cause = "a spreadsheet has rounded the job's id; format the column as text: ";
            place.warnAt(line.number(), cause + WarningLog.quote(line.text()));
            return;
        }
        String suffix = Objects.requireNonNullElse(id.group(2), "");
        String cluster = row.cells().getOrDefault(Column.CLUSTER, line.cluster());
        Job job = job(id.group(1), row, line);
        boolean grouped = GROUPED_BY_DOTS.matcher(text).matches();
        // Slurm lists a job before its steps, so a first mention as 61.0 or 6.100 is most likely a spreadsheet's
        // number.
        boolean number = !onlySteps
                && (grouped || WITH_DECIMALS.matcher(text).matches())
                && (!draft.has(job.id()) || told.contains(DECIMALS));
        if (suffix.startsWith(".") && !number) {
            addStep(cluster, job);
            return;
        }
        if (number) {
            tellOnce(DECIMALS, line, WarningLog.quote(text) + DECIMALS);
        }
        Job whole = grouped ? job.withId(text.replace(".", "")) : number ? job : job.withId(text);
        if (cluster.equals(clusterAbove) && (isStepOfTheJobAbove(job) || isStepOfTheJobAbove(whole))) {
            return;
        }
        if (suffix.equals("+") && !text.contains("[")) {
            tellOnce("cut", line, "ids such as " + WarningLog.quote(text) + " are cut; print them whole with sacct -P");
        }
        draft.add(cluster, whole);
        above = whole;
        clusterAbove = cluster;
    }

    /** If the list of the job above was cut, its steps' hosts would be only a part of it. */
    private void addStep(String cluster, Job step) {
        if (above == null || !above.id().equals(step.id())) {
            draft.step(cluster, step);
        }
    }

    /** A spreadsheet saves the step {@code 61.0} as {@code 61}, and sacct may cut it. Unlike a run, it lies within its job. */
    private boolean isStepOfTheJobAbove(Job job) {
        Job whole = above;
        if (whole == null
                || !whole.id().equals(job.id())
                || whole.phase() == JobState.Phase.WAITING
                || (whole.phase() == JobState.Phase.ENDED && job.phase() != JobState.Phase.ENDED)
                || !(whole.hosts().isEmpty() || new HashSet<>(whole.hosts()).containsAll(job.hosts()))) {
            return false;
        }
        boolean unlike = !job.name().equals(whole.name())
                || (job.user().isEmpty() && !whole.user().isEmpty());
        if (whole.start() == null || whole.end() == null || job.start() == null) {
            return unlike;
        }
        return (unlike || !whole.hosts().isEmpty())
                && !job.start().isBefore(whole.start())
                && job.start().isBefore(whole.end());
    }

    private Job job(String id, SlurmRow row, Line line) {
        String state = States.ofJob(row.get(Column.STATE)).orElse("");
        boolean waits = JobState.phaseOf(state) == JobState.Phase.WAITING;
        if (!row.cells().containsKey(Column.HOSTS)) {
            if (!waits) {
                tellOnce(
                        "hosts",
                        line,
                        "no column is known to hold these jobs' hosts; print the header, and the"
                                + " column NodeList (sacct) or %N (squeue)");
            }
        } else if (row.get(Column.HOSTS).isEmpty() && !waits && (line.mayBeCut() || state.equals("RUNNING"))) {
            place.warnAt(line.number(), "this job's hosts are missing: " + WarningLog.quote(line.text()));
        }
        List<String> hosts = waits ? List.of() : hostCells.read(row, line);
        Set<DateOrder> possible = orders.size() == 1 ? orders : ordersOf(row);
        Instant start = waits ? null : time(row.get(Column.START), possible, state, line);
        Instant end = isUnfinished(state) ? null : time(row.get(Column.END), possible, state, line);
        Duration elapsed = JobTimes.elapsed(row.get(Column.ELAPSED)).orElse(null);
        if (elapsed != null && JobState.phaseOf(state) == JobState.Phase.ENDED) {
            end = end == null && start != null ? start.plus(elapsed) : end;
            start = start == null && end != null ? end.minus(elapsed) : start;
        }
        boolean lost = (start == null && !JobTimes.isNone(row.get(Column.START)))
                || (end == null && !JobTimes.isNone(row.get(Column.END)));
        return new Job(
                id,
                row.get(Column.NAME),
                hosts,
                row.get(Column.USER),
                lost && state.isEmpty() ? UNKNOWN : state,
                start,
                end,
                account(row.get(Column.ACCOUNT)),
                Gpus.of(row.get(Column.TRES), row.get(Column.TRES_PER_NODE), hosts.size()),
                row.get(Column.RAW_ID).matches("\\d++") ? row.get(Column.RAW_ID) : "");
    }

    static String account(String cell) {
        return cell.equals("(null)") ? "" : cell;
    }

    /** For a job that has not ended, squeue prints the times that it expects. sacct's RESIZING has a true end. */
    static boolean isUnfinished(String state) {
        return !state.isEmpty()
                && !state.equals(JobState.RESIZING.name())
                && JobState.phaseOf(state) != JobState.Phase.ENDED;
    }

    private static boolean needsOrder(SlurmRow row) {
        return JobTimes.needsOrder(row.get(Column.START)) || JobTimes.needsOrder(row.get(Column.END));
    }

    /** The orders in which this row's dates exist, and its end does not come before its start. */
    private static Set<DateOrder> ordersOf(SlurmRow row) {
        if (!needsOrder(row)) {
            return EnumSet.allOf(DateOrder.class);
        }
        Set<DateOrder> possible = EnumSet.noneOf(DateOrder.class);
        for (DateOrder order : DateOrder.values()) {
            Optional<Instant> start = JobTimes.read(row.get(Column.START), order);
            Optional<Instant> end = JobTimes.read(row.get(Column.END), order);
            if ((start.isPresent() || !JobTimes.needsOrder(row.get(Column.START)))
                    && (end.isPresent() || !JobTimes.needsOrder(row.get(Column.END)))
                    && !(start.isPresent() && end.isPresent() && end.get().isBefore(start.get()))) {
                possible.add(order);
            }
        }
        return possible;
    }

    private @Nullable Instant time(String cell, Set<DateOrder> possible, String state, Line line) {
        if (JobTimes.isNone(cell)) {
            return null;
        }
        List<Instant> times = (JobTimes.needsOrder(cell) ? possible.stream() : Stream.of(DateOrder.DAY_FIRST))
                .flatMap(order -> JobTimes.read(cell, order).stream())
                .distinct()
                .toList();
        if (times.size() == 1) {
            return times.get(0);
        }
        String cause = WarningLog.quote(cell)
                + (times.isEmpty()
                        ? " is not a date with its time of day"
                        : " could have its day or its month first, and the other rows do not settle which")
                + "; write times as 2026-03-02T09:00:00";
        if (!times.isEmpty() && !isUnfinished(state)) {
            throw new UnusableInputException(new Warning(place.file().name(), line.number(), cause).toString());
        }
        place.warnAt(line.number(), "a time is left out: " + cause);
        return null;
    }

    private void tellOnce(String subject, Line line, String message) {
        if (told.add(subject)) {
            place.warnAt(line.number(), message);
        }
    }
}

package weir.cli.advice;

import static weir.cli.output.Terminal.column;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.cli.output.Terminal;
import weir.json.advice.JobStretchJson;

/** Each job's stretch before and after a change, for a person to read. */
final class StretchText {
    private static final int ROWS_SHOWN = 50;

    private StretchText() {}

    /** The jobs that change most come first, and then the slowest. */
    static void write(List<JobStretchJson> before, List<JobStretchJson> after, Terminal text) {
        Map<String, JobStretchJson> was = before.stream().collect(Collectors.toMap(JobStretchJson::id, job -> job));
        text.table(
                "Stretch of each job"
                        + (after.size() > ROWS_SHOWN
                                ? " (" + ROWS_SHOWN + " of " + after.size() + "; --json has all)"
                                : ""),
                after.stream()
                        .sorted(Comparator.comparingDouble((JobStretchJson job) -> -Math.abs(job.speed()
                                        - was.getOrDefault(job.id(), job).speed()))
                                .thenComparingDouble(JobStretchJson::speed))
                        .limit(ROWS_SHOWN),
                column("job", job -> job.id().isEmpty() ? "no job" : job.id()),
                column("before", job -> range(was.get(job.id()))),
                column("after", StretchText::range));
    }

    private static String range(@Nullable JobStretchJson job) {
        if (job == null) {
            return "unknown";
        }
        if (job.speed() == 0) {
            return "stops";
        }
        String best = Terminal.decimal(job.bestStretch());
        String cautious = Terminal.decimal(job.stretch());
        return best.equals(cautious) ? cautious : best + " to " + cautious;
    }
}

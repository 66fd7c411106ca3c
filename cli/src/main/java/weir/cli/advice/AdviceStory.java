package weir.cli.advice;

import static weir.cli.output.Terminal.column;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.cli.output.Terminal;
import weir.json.advice.AdviceJson;
import weir.json.advice.AdviceStatusJson;
import weir.json.advice.AdviceStatusJson.ApprovalJson;
import weir.json.advice.AdviceStatusJson.JobPaceJson;
import weir.json.advice.AdviceStatusJson.MeasuredJson;
import weir.json.advice.AdviceStatusJson.PredictedJson;

/** What has become of a running Weir's advice, for a person to read. */
public final class AdviceStory {
    private AdviceStory() {}

    /** As in {@code #3 in force: mean stretch 1.80 to 1.00 predicted, 1.78 to 1.02 measured}. */
    public static String line(AdviceStatusJson advice) {
        String head = "#" + advice.number() + " " + advice.standing();
        if (advice.predicted() == null || !advice.predicted().outcome().changesTables()) {
            return head;
        }
        return head + ": mean stretch " + predicted(advice) + " predicted"
                + (advice.applied() == null ? "" : ", " + measured(advice))
                + (advice.measured() == null ? "" : " measured");
    }

    static void list(List<AdviceStatusJson> all, Terminal text) {
        text.table(
                "Advice, newest first, with the jobs' mean stretch before and after",
                all.stream(),
                column("number", AdviceStatusJson::number),
                column("asked", advice -> second(advice.asked())),
                column("standing", AdviceStatusJson::standing),
                column(
                        "entries",
                        advice -> advice.predicted() == null
                                ? ""
                                : advice.predicted().changedEntries()),
                column("predicted", AdviceStory::predicted),
                column("measured", AdviceStory::measured));
    }

    static void write(AdviceStatusJson advice, Terminal text) {
        text.line("Advice " + line(advice) + ".");
        Optional.ofNullable(advice.problem()).ifPresent(text::line);
        Optional.ofNullable(advice.staleReason()).ifPresent(text::line);
        Optional.ofNullable(advice.progress()).ifPresent(progress -> text.line("Its step: " + progress.step() + "."));
        ApprovalJson approval = advice.approval();
        if (approval != null) {
            text.line("Approved at " + second(approval.at())
                    + (approval.by() == null ? "." : " by " + approval.by() + ".")
                    + (approval.ended() == null ? "" : " " + approval.ended().reason()));
        }
        if (advice.applied() != null) {
            text.line("In force from " + second(advice.applied())
                    + (advice.replaced() == null ? "." : " to " + second(advice.replaced()) + "."));
        }
        MeasuredJson measured = advice.measured();
        if (measured != null) {
            // Both sides list the same jobs in the same order.
            List<JobPaceJson> before = measured.before().jobs();
            List<JobPaceJson> after = measured.after().jobs();
            text.table(
                    "Measured stretch of each job" + AdviceText.shown(before.size()),
                    IntStream.range(0, before.size())
                            .boxed()
                            .sorted(Comparator.comparingDouble(job ->
                                    -Objects.requireNonNullElse(before.get(job).stretch(), 0.0)))
                            .limit(AdviceText.ROWS_SHOWN),
                    column("job", job -> before.get(job).id()),
                    column("before", job -> Terminal.decimal(before.get(job).stretch())),
                    column("after", job -> Terminal.decimal(after.get(job).stretch())));
        }
    }

    private static String predicted(AdviceStatusJson advice) {
        PredictedJson predicted = advice.predicted();
        if (predicted == null || !predicted.outcome().changesTables()) {
            return "";
        }
        AdviceJson.ScoreJson before = predicted.before();
        return change(
                before == null ? null : before.stretch(), predicted.after().stretch());
    }

    private static String measured(AdviceStatusJson advice) {
        MeasuredJson measured = advice.measured();
        if (measured == null) {
            return advice.applied() == null ? "" : "not measured";
        }
        return change(measured.before().stretch(), measured.after().stretch());
    }

    private static String change(@Nullable Double before, @Nullable Double after) {
        return (before == null ? "" : Terminal.decimal(before) + " to ") + Terminal.decimal(after);
    }

    private static Instant second(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}

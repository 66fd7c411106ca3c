package weir.cli.advice;

import static weir.cli.output.Terminal.column;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.advisor.LinkLoads;
import weir.advisor.check.Transition;
import weir.analytics.Wording;
import weir.cli.output.Terminal;
import weir.json.advice.AdviceJson;
import weir.json.advice.AdviceJson.ScoreJson;
import weir.json.advice.AdviceJson.StepJson;
import weir.json.advice.AdviceJson.StepsJson;
import weir.json.advice.AdviceJson.TransitionJson;

/** Route advice for a person to read: the conclusion, the prediction, the changes, then the steps. */
final class AdviceText {
    static final int ROWS_SHOWN = 50;

    private AdviceText() {}

    static void write(AdviceJson advice, String tablesPath, Terminal text) {
        advice.notes().forEach(text::line);
        text.line("The tables are in " + tablesPath + ". They have passed the checker"
                + (advice.transition() == null
                        ? "."
                        : ", and change " + advice.changedEntries()
                                + (advice.changedEntries() == 1 ? " entry." : " entries.")));
        effects(advice, text);
        StepsJson steps = advice.steps();
        if (steps != null) {
            text.line("");
            text.line(steps.warning());
            steps("To apply the tables", steps.apply(), text);
            steps("To go back", steps.back(), text);
            steps("The cautious way, without these tables", steps.cautious(), text);
        }
    }

    /** For advice that a running Weir holds, which is approved and not loaded by hand. */
    static void writeWithoutSteps(AdviceJson advice, Terminal text) {
        advice.notes().forEach(text::line);
        effects(advice, text);
    }

    private static void effects(AdviceJson advice, Terminal text) {
        TransitionJson transition = advice.transition();
        if (advice.steps() != null && transition != null) {
            write(transition, text);
        }
        prediction(advice, text);
        text.table(
                "Changed entries" + shown(advice.changes().size()),
                advice.changes().stream().limit(ROWS_SHOWN),
                column("switch", change -> change.name()),
                column(
                        "destination",
                        change -> Objects.requireNonNullElse(change.destination(), "LID " + change.lid())),
                column("from port", change -> change.fromPort()),
                column("to port", change -> change.toPort()),
                column("reason", change -> change.reason()));
    }

    static void write(TransitionJson transition, Terminal text) {
        int stages = Objects.requireNonNullElse(transition.stages(), 0);
        if (transition.safe()) {
            text.line((stages > 1 ? "Each stage" : "The change") + " is safe in any order of switches.");
            return;
        }
        if (transition.newlyUnreachable() == 0 && transition.hazards().equals(List.of(Transition.OLD_LOOP))) {
            text.line(Transition.OLD_LOOP + " The change has no other hazard.");
            return;
        }
        text.line("The change is NOT safe:");
        if (transition.newlyUnreachable() > 0) {
            text.line("  The new tables lose " + Wording.count(transition.newlyUnreachable(), "route")
                    + " from a switch to a LID.");
        }
        transition.hazards().forEach(hazard -> text.line("  " + hazard));
        if (stages > 1) {
            text.line("  In " + stages + " stages, as weir guard loads them, none of this can happen.");
        }
    }

    private static void prediction(AdviceJson advice, Terminal text) {
        ScoreJson before = Objects.requireNonNullElse(advice.before(), new ScoreJson(null, null, null, List.of()));
        ScoreJson after = advice.after();
        List<List<String>> rows = List.of(
                row("worst load", before.worstLoad(), after.worstLoad()),
                List.of(
                        "links above " + LinkLoads.OVERLOADED,
                        Objects.toString(advice.overloadedLinks().before(), "unknown"),
                        Objects.toString(advice.overloadedLinks().after(), "unknown")),
                row("mean stretch", before.stretch(), after.stretch()));
        String traffic = switch (advice.basis()) {
            case GIVEN_DEMAND -> "the given demand";
            case ESTIMATED_DEMAND -> "the demand estimated from the counters";
            case ASSUMED_ALL_TO_ALL -> "all-to-all traffic";
        };
        text.table("Predicted for " + traffic, List.of("", "before", "after"), rows);
        StretchText.write(before.jobs(), after.jobs(), text);
    }

    private static List<String> row(String name, @Nullable Double before, @Nullable Double after) {
        return List.of(name, Terminal.decimal(before), Terminal.decimal(after));
    }

    static String shown(int rows) {
        return rows > ROWS_SHOWN ? " (" + ROWS_SHOWN + " of " + rows + " rows; --json has all)" : "";
    }

    private static void steps(String title, List<StepJson> steps, Terminal text) {
        text.line("");
        text.line(title);
        for (int i = 0; i < steps.size(); i++) {
            text.line("  " + (i + 1) + ". " + steps.get(i).text());
            Optional.ofNullable(steps.get(i).command()).ifPresent(command -> text.line("       " + command));
        }
    }
}

package weir.cli.advice;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.json.advice.AdviceStatusJson;
import weir.json.advice.AdviceStatusJson.FullAdviceJson;
import weir.json.advice.RemediesJson;

/** The action is an argument and not a subcommand, so that {@code --url} and {@code --fabric} count wherever they stand. */
@Command(
        name = "advice",
        description = "List, show, ask for, approve or withdraw the advice of a running Weir.",
        footer = {
            "%nExamples:",
            "  weir advice --from -7d",
            "  weir advice ask --max-changes 50",
            "  weir advice show 3 --out advice-3.lfts",
            "  weir advice approve 3",
            "  weir advice remedies --from -2h"
        })
public final class AdviceCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(250);

    private enum Action {
        LIST(false, "--from", "--to"),
        SHOW(true, "--out"),
        REMEDIES(false, "--from", "--to"),
        ASK(false, "--from", "--to", "--max-changes"),
        APPROVE(true),
        WITHDRAW(true),
        CANCEL(true);

        private final boolean numbered;

        @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot change.
        private final Set<String> options;

        Action(boolean numbered, String... options) {
            this.numbered = numbered;
            this.options = Set.of(options);
        }
    }

    @Parameters(
            paramLabel = "ACTION [N]",
            arity = "0..2",
            hideParamSyntax = true,
            description = {
                "list: all advice, with its predicted and measured gain. The default.",
                "show N, or just N: one piece, with its changes.",
                "remedies: what needs no tables, now or for a period.",
                "ask: make advice on routes for the traffic of now or of a period, and wait for it.",
                "approve N, withdraw N: let the guards load it, or take that back.",
                "cancel N: stop making it."
            })
    private List<String> words = new ArrayList<>();

    @Option(names = "--max-changes", paramLabel = "N", description = "For ask: change at most so many entries.")
    private @Nullable Integer maxChanges;

    @Option(names = "--out", paramLabel = "FILE", description = "For show: save the advised tables.")
    private @Nullable Path out;

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Action action = action();
        String path = fabric.path(weir);
        String advice = path + "/advice" + (action.numbered ? "/" + words.get(words.size() - 1) : "");
        return switch (action) {
            case LIST -> list(weir.get(advice, "from", period.from(), "to", period.to()));
            case SHOW -> show(weir.get(advice), advice);
            case REMEDIES -> remedies(weir.get(path + "/remedies", "from", period.from(), "to", period.to()));
            case ASK -> ask(advice);
            case APPROVE -> tell(weir.post(weir.address(advice + "/apply"), Map.of()));
            case WITHDRAW -> tell(weir.post(weir.address(advice + "/take-back"), Map.of()));
            case CANCEL -> tell(weir.delete(weir.address(advice)));
        };
    }

    private Action action() {
        boolean numbered = !words.isEmpty() && words.get(words.size() - 1).matches("[0-9]+");
        List<String> rest = words.subList(0, words.size() - (numbered ? 1 : 0));
        String word = !rest.isEmpty() ? String.join(" ", rest) : numbered ? "show" : "list";
        Action action = Stream.of(Action.values())
                .filter(each -> Wording.word(each).equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> wrong("'" + word + "' is none of list, show N, remedies, ask, approve N, withdraw N"
                        + " and cancel N."));
        if (action.numbered != numbered) {
            throw wrong("'" + word + (numbered ? "' takes no number." : "' needs the number of the advice."));
        }
        for (String option : List.of("--from", "--to", "--max-changes", "--out")) {
            if (command.commandLine().getParseResult().hasMatchedOption(option) && !action.options.contains(option)) {
                throw wrong("'" + word + "' takes no " + option + ".");
            }
        }
        return action;
    }

    private ParameterException wrong(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    private int list(JsonNode all) throws IOException {
        terminal.result(all, text -> {
            if (all.isEmpty()) {
                text.line("There is no advice" + (period.isGiven() ? " of that time" : "") + ". 'weir advice ask'"
                        + " looks for better routes, and 'weir advice remedies' for what needs no tables.");
            }
            AdviceStory.list(List.of(Answers.read(all, AdviceStatusJson[].class)), text);
        });
        return ExitStatus.DONE;
    }

    private int remedies(JsonNode remedies) throws IOException {
        terminal.result(remedies, text -> RemediesText.write(Answers.read(remedies, RemediesJson.class), text));
        return ExitStatus.DONE;
    }

    private int ask(String advice) throws IOException, InterruptedException {
        JsonNode asked = weir.post(
                weir.address(advice, "from", period.from(), "to", period.to()),
                new AdviceStatusJson.NewAdviceJson(maxChanges));
        String number = asked.path("number").asText();
        terminal.note(
                "Making advice " + number + ". It goes on after Ctrl-C; 'weir advice cancel " + number + "' stops it.");
        JsonNode full = weir.get(advice + "/" + number);
        while (full.at("/status/state").asText().equals("running")) {
            Thread.sleep(POLL.toMillis());
            full = weir.get(advice + "/" + number);
        }
        show(full, advice + "/" + number);
        return full.hasNonNull("advice") ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private int show(JsonNode document, String advice) throws IOException, InterruptedException {
        if (out != null) {
            OutputFile file = OutputFile.at(out, "--out", terminal);
            try (InputStream tables = weir.open(weir.address(advice + "/tables"))) {
                file.replaceBy(tables::transferTo);
            }
            terminal.note("Wrote the tables to " + file.name() + ". Load them only with 'weir guard --tables'.");
        }
        terminal.result(document, text -> write(Answers.read(document, FullAdviceJson.class), text));
        return ExitStatus.DONE;
    }

    private static void write(FullAdviceJson full, Terminal text) {
        AdviceStatusJson status = full.status();
        AdviceStory.write(status, text);
        if (full.advice() == null) {
            return;
        }
        text.line("");
        AdviceText.writeWithoutSteps(full.advice(), text);
        if (status.state().equals("offered") && !status.stale() && status.approval() == null) {
            text.line("");
            text.line((full.applicable()
                            ? "To have the guards load it: "
                            : "Only a guard loads tables, and none reports. Start 'weir guard --url', and then: ")
                    + "weir advice approve " + status.number());
        }
    }

    private int tell(JsonNode status) throws IOException {
        terminal.result(status, text -> AdviceStory.write(Answers.read(status, AdviceStatusJson.class), text));
        return ExitStatus.DONE;
    }
}

package weir.cli.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.formats.UnusableInputException;
import weir.json.operation.IncidentJson;

@Command(
        name = "incidents",
        sortOptions = false,
        description = "List the incidents of a running Weir, show one, or acknowledge it.",
        footer = {
            "%nExamples:",
            "  weir incidents",
            "  weir incidents gpu-017 --from -7d",
            "  weir incidents --job 48210",
            "  weir incidents 12 --acknowledge --comment 'Ticket 4711'"
        })
public final class IncidentsCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "NAME|NUMBER",
            description = "Only those at this host, switch, adapter or GUID; or the number of one to show.")
    private @Nullable String subject;

    @Option(names = "--job", paramLabel = "ID", description = "Only those that touched this job.")
    private @Nullable String job;

    @Option(
            names = "--kind",
            paramLabel = "KIND",
            description = "Only those of this kind, such as flapping or congestion.")
    private @Nullable String kind;

    @Option(names = "--severity", paramLabel = "WORD", description = "Only warning, or only critical.")
    private @Nullable String severity;

    @Option(
            names = "--state",
            paramLabel = "WORD",
            description = "open, ended or all. Default: open, or all where a name, job or time is given.")
    private @Nullable String state;

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Option(names = "--limit", paramLabel = "N", description = "List at most so many. Default: ${DEFAULT-VALUE}.")
    private int limit = 200;

    @Option(names = "--acknowledge", description = "Say that you have taken the numbered incident on.")
    private boolean acknowledge;

    @Option(names = "--comment", paramLabel = "TEXT", description = "A note to go with --acknowledge.")
    private @Nullable String comment;

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        String number = subject != null && subject.matches("#?\\d+") ? subject.replace("#", "") : null;
        if (acknowledge && number == null) {
            throw new UnusableInputException("--acknowledge needs an incident's number. 'weir incidents' lists them.");
        }
        if (comment != null && !acknowledge) {
            throw new UnusableInputException("--comment goes with --acknowledge.");
        }
        String path = fabric.path(weir) + "/incidents";
        if (number == null) {
            list(path);
        } else {
            show(path + "/" + number);
        }
        return ExitStatus.DONE;
    }

    private void list(String path) throws IOException, InterruptedException {
        String shown = state != null ? state : subject != null || job != null || period.isGiven() ? "all" : "open";
        JsonNode incidents = weir.get(
                path,
                "name",
                subject,
                "job",
                job,
                "kind",
                kind,
                "severity",
                severity,
                "state",
                shown,
                "from",
                period.from(),
                "to",
                period.to(),
                "limit",
                limit);
        terminal.result(
                incidents,
                text -> new IncidentsText(text)
                        .list(
                                List.of(Answers.read(incidents, IncidentJson[].class)),
                                shown.equals("all") ? "" : shown + " "));
        if (incidents.size() == limit) {
            terminal.note("There may be more. Raise --limit, or ask about less.");
        }
    }

    private void show(String path) throws IOException, InterruptedException {
        JsonNode incident = acknowledge
                ? weir.post(weir.address(path + "/acknowledge"), new IncidentJson.NewAcknowledgementJson(comment))
                : weir.get(path);
        terminal.result(incident, text -> new IncidentsText(text).show(Answers.read(incident, IncidentJson.class)));
    }
}

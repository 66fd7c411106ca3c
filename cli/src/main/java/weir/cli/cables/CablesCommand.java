package weir.cli.cables;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.formats.UnusableInputException;
import weir.json.cables.CableRecordJson.CableRecordsJson;

@Command(
        name = "cables",
        description = "List the cables that have a fault, or that are being repaired.",
        footer = {
            "%nExamples:",
            "  weir cables",
            "  weir cables leaf-03 --from -7d",
            "  weir cables --state repeat",
            "  weir cables --csv > cables.csv"
        })
public final class CablesCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "NAME",
            description = "Only those with this in a name, GUID, rack, serial number or ticket.")
    private List<String> name = List.of();

    @Option(
            names = "--state",
            paramLabel = "S",
            defaultValue = "open",
            description = "open (default), all, repeat, suspect, out-of-service, ticketed, repaired, check-failed,"
                    + " verified or back.")
    private String state = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            defaultValue = "1000",
            description = "At most so many, but for --csv. Default: 1000.")
    private int limit;

    @Option(names = "--csv", description = "Print the technician's list.")
    private boolean csv;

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
        if (csv && command.commandLine().getParseResult().hasMatchedOption("--json")) {
            throw new UnusableInputException("Give --csv or --json, not both.");
        }
        String path = fabric.path(weir) + (csv ? "/cables.csv" : "/cables");
        @Nullable
        Object[] query = {
            "state", state.contains("-") ? Wording.word(state.replace('-', '_')) : state,
            "name", name.isEmpty() ? null : String.join(" ", name),
            "limit", csv ? null : limit,
            "from", period.from(),
            "to", period.to()
        };
        if (csv) {
            try (Reader list = new InputStreamReader(weir.open(weir.address(path, query)), StandardCharsets.UTF_8)) {
                list.transferTo(command.commandLine().getOut());
                command.commandLine().getOut().flush();
            }
        } else {
            JsonNode cables = weir.get(path, query);
            boolean filtered = !name.isEmpty() || !state.equals("open");
            terminal.result(
                    cables, text -> new CableText(text).list(Answers.read(cables, CableRecordsJson.class), filtered));
        }
        return ExitStatus.DONE;
    }
}

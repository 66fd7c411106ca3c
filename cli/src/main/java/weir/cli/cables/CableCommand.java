package weir.cli.cables;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.Answers;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.RunningWeir;
import weir.formats.UnusableInputException;
import weir.json.cables.CableRecordJson.CableHistoryJson;
import weir.json.cables.CableRecordJson.NewCableMarkJson;
import weir.json.cables.CableRecordJson.OperatorStep;

@Command(
        name = "cable",
        description = "Show one cable's record, or add to it. 'repaired' starts a check under load.",
        footer = {
            "%nExamples:",
            "  weir cable leaf-03/17",
            "  weir cable leaf-03/17 out-of-service",
            "  weir cable gpu-001 mlx5_0 ticket OPS-4711",
            "  weir cable MT2314FT01234 repaired --comment 'cleaned both ends'",
            "  weir cable leaf-03/17 back"
        })
public final class CableCommand implements Callable<Integer> {
    private static final Map<String, OperatorStep> STEPS = Map.of(
            "out-of-service", OperatorStep.OUT_OF_SERVICE,
            "ticket", OperatorStep.TICKETED,
            "repaired", OperatorStep.REPAIRED,
            "back", OperatorStep.BACK);

    @Parameters(
            paramLabel = "NAME [STEP]",
            arity = "1..*",
            hideParamSyntax = true,
            description = "Either end, a host with one cable, or a serial number. Then, to mark it: out-of-service,"
                    + " ticket T, repaired or back.")
    private List<String> words = List.of();

    @Option(names = "--comment", paramLabel = "TEXT", description = "Goes into the history, with or without a step.")
    private @Nullable String comment;

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        // An adapter's name has a blank in it, and need not be quoted.
        int stepAt = IntStream.range(1, words.size())
                .filter(word -> STEPS.containsKey(words.get(word)))
                .findFirst()
                .orElse(words.size());
        String name = String.join(" ", words.subList(0, stepAt));
        NewCableMarkJson mark = mark(name, words.subList(stepAt, words.size()));
        String path = fabric.path(weir) + "/cables/history";
        JsonNode cable = mark == null ? weir.get(path, "cable", name) : weir.post(weir.address(path), mark);
        terminal.result(cable, text -> new CableText(text).history(Answers.read(cable, CableHistoryJson.class)));
        return ExitStatus.DONE;
    }

    private @Nullable NewCableMarkJson mark(String name, List<String> said) {
        OperatorStep step = said.isEmpty() ? null : STEPS.get(said.get(0));
        if (step == null) {
            return comment == null ? null : new NewCableMarkJson(name, OperatorStep.COMMENT, null, comment);
        }
        boolean ticketed = step == OperatorStep.TICKETED;
        if (said.size() != (ticketed ? 2 : 1)) {
            throw new UnusableInputException(
                    ticketed
                            ? "'ticket' takes one number or link, as in: ticket OPS-4711."
                            : "Nothing follows '" + said.get(0) + "'. For a remark, use --comment.");
        }
        return new NewCableMarkJson(name, step, ticketed ? said.get(1) : null, comment);
    }
}

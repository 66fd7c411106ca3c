package weir.cli.hosts;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.formats.UnusableInputException;

@Command(
        name = "host",
        description = {
            "Asks a running Weir whether a host should take jobs.",
            "Exits with 3 if it should take none, and with 0 if it may. With 1 or 2, Weir cannot tell.",
            "Without --fabric, every watched fabric that has the host counts."
        },
        footer = {"%nExamples:", "  weir host gpu-017", "  weir host gpu-017 --from -12h --json"})
public final class HostCommand implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The host, in any letter case, with or without its domain.")
    private String name = "";

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (name.strip().matches("\\.*")) {
            throw new UnusableInputException("'" + name + "' is not the name of a host.");
        }
        JsonNode check = weir.get(
                "/api/v1/hosts/" + RunningWeir.segment(name.strip()),
                "fabric",
                fabric.named(),
                "from",
                period.from(),
                "to",
                period.to());
        String verdict = check.path("verdict").asText();
        terminal.result(check, text -> {
            text.line(heading(verdict) + ": " + check.path("reason").asText());
            check.path("fabrics")
                    .valueStream()
                    .flatMap(on -> on.path("troubles").valueStream())
                    .map(trouble -> trouble.path("sentence").asText())
                    .filter(sentence -> !check.path("reason").asText().startsWith(sentence))
                    .forEach(sentence -> text.line("Also: " + sentence));
        });
        return switch (verdict) {
            case "drain" -> ExitStatus.UNSAFE;
            case "fit", "unproven" -> ExitStatus.DONE;
            default -> ExitStatus.FAILED;
        };
    }

    private static String heading(String verdict) {
        return switch (verdict) {
            case "drain" -> "Drain";
            case "fit" -> "Fit";
            case "unproven" -> "Unproven";
            default -> "Cannot tell";
        };
    }
}

package weir.cli.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.formats.UnusableInputException;

@Command(
        name = "job",
        description = "Say in five lines whether the network slowed a job, running or ended.",
        footer = {"%nExamples:", "  weir job 48210", "  weir job 73_4 --from -2h --json"})
public final class JobCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "ID",
            description = "As the scheduler prints it, such as 81, 73_4 or 72+1, or as in SLURM_JOB_ID.")
    private String id = "";

    @Option(names = "--fabric", paramLabel = "ID", description = "Default: whichever has the job.")
    private @Nullable FabricId fabric;

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (id.matches("[\\s.]*")) {
            throw new UnusableInputException("'" + id + "' is no job's id. 'weir jobs' lists them.");
        }
        JsonNode account = weir.get(
                "/api/v1/jobs/" + RunningWeir.segment(id), "fabric", fabric, "from", period.from(), "to", period.to());
        terminal.result(account, text -> account.path("lines").forEach(line -> text.line(line.asText())));
        return ExitStatus.DONE;
    }
}

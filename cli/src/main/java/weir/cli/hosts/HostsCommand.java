package weir.cli.hosts;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.fabric.jobs.JobList;

@Command(
        name = "hosts",
        description = "Asks a running Weir which hosts to drain, and which may resume.",
        footer = {"%nExamples:", "  weir hosts", "  weir hosts --names drain"})
public final class HostsCommand implements Callable<Integer> {
    private static final List<Section> SECTIONS = List.of(
            new Section("drain", "To drain"),
            new Section("unproven", "Not proven sound yet"),
            new Section("resume", "May resume"),
            new Section("unknown", "Cannot tell"));

    private record Section(String field, String title) {}

    enum Names {
        DRAIN,
        RESUME
    }

    @Option(
            names = "--names",
            paramLabel = "LIST",
            description = "Print only the names in drain or resume, one a line.")
    private @Nullable Names names;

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
        JsonNode lists = weir.get("/api/v1/hosts", "fabric", fabric.named(), "from", period.from(), "to", period.to());
        boolean current = lists.path("current").asBoolean();
        terminal.result(lists, text -> {
            if (names == null) {
                printAll(lists, current);
            } else {
                printNames(lists.path(names == Names.DRAIN ? "drain" : "resume"));
            }
            lists.path("notes").forEach(note -> text.note("note: " + note.asText()));
        });
        return current ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    private void printAll(JsonNode lists, boolean current) {
        terminal.line(
                current
                        ? "Hosts to drain: " + lists.path("drain").size() + ". Hosts that may resume: "
                                + lists.path("resume").size() + "."
                        : "Cannot tell of every host.");
        for (Section section : SECTIONS) {
            terminal.table(
                    section.title(),
                    lists.path(section.field()).valueStream(),
                    Terminal.column("HOST", host -> host.path("host").asText()),
                    Terminal.column("IN SLURM", host -> host.path("state").asText("unknown")),
                    Terminal.column("FABRIC", host -> host.path("fabric").asText()),
                    Terminal.column("WHY", host -> host.path("reason").asText()));
        }
    }

    private void printNames(JsonNode hosts) {
        for (JsonNode host : hosts) {
            String name = host.path("host").asText();
            if (JobList.isOneName(name)) {
                terminal.line(name);
            } else {
                terminal.note("warning: '" + name + "' is left out, since Slurm would not read it as one host.");
            }
        }
    }
}

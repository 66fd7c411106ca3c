package weir.cli.site;

import static weir.cli.output.Terminal.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
import weir.json.operation.SilenceJson;

/** The port is an argument, since WEIR_PORT would set an option of that name. */
@Command(
        name = "silence",
        sortOptions = false,
        description = "Keep a running Weir from alerting during planned work. Alone, it lists the silences.",
        footer = {
            "%nExamples:",
            "  weir silence gpu-017 --for 4h --comment 'New adapter'",
            "  weir silence leaf-03 17 --for 1h --start 2030-03-01T06:00:00Z --comment 'New optics'",
            "  weir silence --delete 3"
        })
public final class SilenceCommand implements Callable<Integer> {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "A host, switch, adapter or GUID.")
    private @Nullable String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "PORT", description = "Only the cable in this port of it.")
    private @Nullable Integer port;

    @Option(names = "--whole-fabric", description = "In place of a name: silence every incident.")
    private boolean wholeFabric;

    @Option(names = "--kind", paramLabel = "KIND", description = "Only this kind, such as flapping or congestion.")
    private @Nullable String kind;

    @Option(names = "--for", paramLabel = "TIME", description = "How long it lasts, such as 30m, 4h or 2d.")
    private @Nullable Duration length;

    @Option(names = "--start", paramLabel = "TIME", description = "When it begins, in ISO 8601. Default: now.")
    private @Nullable String start;

    @Option(names = "--comment", paramLabel = "TEXT", description = "The reason.")
    private @Nullable String comment;

    @Option(names = "--delete", paramLabel = "NUMBER", description = "Delete this silence.")
    private @Nullable Long deleted;

    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        boolean adds =
                wholeFabric || Stream.of(name, kind, length, start, comment).anyMatch(Objects::nonNull);
        if (adds && deleted != null) {
            throw new UnusableInputException("--delete takes only a silence's number. 'weir silence' lists them.");
        }
        if (adds) {
            add(request());
        } else if (deleted != null) {
            weir.delete(weir.address(path() + "/" + deleted));
            terminal.result(Map.of("deleted", deleted), text -> text.line("Silence " + deleted + " is deleted."));
        } else {
            list();
        }
        return ExitStatus.DONE;
    }

    private SilenceJson.NewSilenceJson request() {
        if (name != null ? wholeFabric || name.isBlank() : !wholeFabric && kind == null) {
            throw new UnusableInputException("Say what to silence: a name, a --kind, or else --whole-fabric.");
        }
        if (length == null || comment == null) {
            throw new UnusableInputException(
                    "A silence needs its length and its reason: --for 4h --comment 'New optics'.");
        }
        try {
            Instant from = start == null ? null : OffsetDateTime.parse(start).toInstant();
            Instant end = Objects.requireNonNullElse(from, Instant.now()).plus(length);
            return new SilenceJson.NewSilenceJson(from, end, comment, name, null, port, kind);
        } catch (DateTimeException e) {
            throw new UnusableInputException("--start must look like 2030-03-01T06:00:00Z, not '" + start + "'.", e);
        }
    }

    private void add(SilenceJson.NewSilenceJson request) throws IOException, InterruptedException {
        JsonNode answer = weir.post(weir.address(path()), request);
        terminal.result(answer, text -> {
            SilenceJson added = Answers.read(answer, SilenceJson.class);
            text.line("Silence " + added.id() + " covers " + scope(added) + " from " + StatusText.second(added.start())
                    + " until " + StatusText.second(added.end()) + ".");
        });
    }

    private void list() throws IOException, InterruptedException {
        JsonNode answer = weir.get(path());
        Instant now = Instant.now();
        terminal.result(answer, text -> {
            if (answer.isEmpty()) {
                text.line("There are no silences.");
            }
            text.table(
                    "Silences",
                    Stream.of(Answers.read(answer, SilenceJson[].class)),
                    column("NUMBER", SilenceJson::id),
                    column(
                            "STATE",
                            it -> it.end().isBefore(now) ? "over" : it.start().isAfter(now) ? "planned" : "in force"),
                    column("COVERS", SilenceCommand::scope),
                    column("FROM", it -> StatusText.second(it.start())),
                    column("UNTIL", it -> StatusText.second(it.end())),
                    column("BY", it -> Objects.requireNonNullElse(it.by(), "")),
                    column("REASON", SilenceJson::comment));
        });
    }

    private String path() throws IOException, InterruptedException {
        return fabric.path(weir) + "/silences";
    }

    private static String scope(SilenceJson silence) {
        Object where = silence.name() != null ? silence.name() : silence.guid();
        return Objects.requireNonNullElse(silence.kind(), "everything")
                + (where == null ? " in the fabric" : " at " + IncidentsText.port(where.toString(), silence.port()));
    }
}

package weir.cli.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;
import weir.analytics.Wording;
import weir.cli.input.FileTimesOption;
import weir.cli.output.ExitStatus;
import weir.cli.output.ProgressLines;
import weir.cli.output.Terminal;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.formats.UnusableInputException;
import weir.monitor.replay.Speed;
import weir.monitor.replay.Uploads;

/** Sends a recording to a running Weir, and waits until it has played. */
@Command(
        name = "replay",
        description = "Play a trace into a running Weir, as a fabric of its own.",
        footer = {"%nExample:", "  weir replay night.trace.gz --speed 10 --fabric last-night"})
public final class ReplayCommand implements Callable<Integer> {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(200);

    @Parameters(
            arity = "1..*",
            paramLabel = "TRACE",
            description = "A trace, a folder of sweeps, or files that hold a topology and counters.")
    private List<Path> paths = List.of();

    @Option(
            names = "--speed",
            paramLabel = "X",
            converter = SpeedConverter.class,
            description = "Times the original pace, such as 1, 60 or 1e-6. Default: max, as fast as possible.")
    private Speed speed = Speed.MAX;

    @Option(names = "--fabric", paramLabel = "ID", description = "The new fabric's id. Default: from the file's name.")
    private @Nullable FabricId fabric;

    @Mixin
    private FileTimesOption fileTimes = new FileTimesOption();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        JsonNode begun = paths.size() == 1 && TraceFiles.isTrace(paths.get(0)) ? upload(paths.get(0)) : uploadOthers();
        String id = begun.path("fabric").asText();
        ProgressLines progress = new ProgressLines(terminal);
        JsonNode replay = begun;
        while (replay.path("state").asText().equals("playing")) {
            progress.report("Playing as " + id, replay.path("progress").asDouble());
            Thread.sleep(LOOK_AGAIN.toMillis());
            replay = weir.get("/api/v1/replays/" + id);
        }
        return report(id, replay);
    }

    private JsonNode uploadOthers() throws IOException, InterruptedException {
        Path trace = Files.createTempFile("weir-", ".trace.gz");
        trace.toFile().deleteOnExit();
        try {
            TraceFiles.convert(paths, fileTimes.isGiven(), trace, terminal);
            return upload(trace);
        } finally {
            Files.deleteIfExists(trace);
        }
    }

    private JsonNode upload(Path trace) throws IOException, InterruptedException {
        Path last = paths.get(paths.size() - 1).toAbsolutePath().normalize();
        String name = Objects.requireNonNullElse(last.getFileName(), last).toString();
        if (Files.size(trace) > Uploads.MAX_BYTES) {
            throw new UnusableInputException(Uploads.tooLarge(name));
        }
        return weir.send(
                "POST", weir.address("/api/v1/uploads", "name", name, "fabric", fabric, "speed", speed), trace);
    }

    private int report(String id, JsonNode replay) throws IOException {
        if (!(replay instanceof ObjectNode document) || id.isEmpty()) {
            throw new IOException("The server does not answer as a Weir does. Check --url.");
        }
        String address = weir.address("/#/fabrics/" + id).toString();
        boolean done = replay.path("state").asText().equals("done");
        if (replay.hasNonNull("ending")) {
            terminal.note((done ? "warning: " : "weir: ") + replay.get("ending").asText());
        }
        terminal.result(document.put("url", address), text -> {
            String period = replay.hasNonNull("firstSweep")
                    ? ", from " + replay.get("firstSweep").asText() + " to "
                            + replay.get("lastSweep").asText()
                    : "";
            text.line("Played " + Wording.count(replay.path("sweeps").asLong(), "sweep") + " as fabric " + id + period
                    + ".");
            text.line(address);
        });
        return done ? ExitStatus.DONE : ExitStatus.FAILED;
    }

    /** Reads {@code --speed}. */
    static final class SpeedConverter implements ITypeConverter<Speed> {
        @Override
        public Speed convert(String text) {
            try {
                return Speed.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}

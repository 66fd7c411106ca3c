package weir.cli.replay;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.input.TeeInputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.analytics.Wording;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.cli.remote.FabricChoice;
import weir.cli.remote.PeriodChoice;
import weir.cli.remote.RunningWeir;
import weir.formats.trace.Ending;
import weir.formats.trace.TraceReader;

/** Saves a period of a running Weir's history. The file appears only if the trace is whole. */
@Command(
        name = "export",
        description = "Save a fabric's stored sweeps, or a period of them, as a trace.",
        footer = {"%nExample:", "  weir export --fabric hall-a --from 2026-01-01T22:00:00Z --out night.trace.gz"})
public final class ExportCommand implements Callable<Integer> {
    @Mixin
    private FabricChoice fabric = new FabricChoice();

    @Mixin
    private PeriodChoice period = new PeriodChoice();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "The trace; gzipped if it ends in .gz.")
    private Path out = Path.of("");

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    record Saved(String file, long sweeps, long bytes) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        OutputFile file = OutputFile.at(out, "--out", terminal);
        long sweeps;
        try (InputStream trace =
                weir.open(weir.address(fabric.path(weir) + "/trace", "from", period.from(), "to", period.to()))) {
            sweeps = file.replaceBy(bytes -> {
                OutputStream packed = file.name().endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes;
                try (OutputStream copy = new BufferedOutputStream(packed)) {
                    return countWhole(new TeeInputStream(trace, copy));
                }
            });
        }
        Saved saved = new Saved(file.name(), sweeps, Files.size(out));
        terminal.result(
                saved,
                text -> text.line("Wrote " + Wording.count(saved.sweeps(), "sweep") + " to " + saved.file() + "."));
        return ExitStatus.DONE;
    }

    private static long countWhole(InputStream trace) throws IOException {
        try (TraceReader reader = TraceReader.open("the answer", trace)) {
            Ending ending = reader.ending();
            if (!ending.isWhole()) {
                throw new IOException("the export broke off; " + ending.describe());
            }
            return ending.sweeps();
        }
    }
}

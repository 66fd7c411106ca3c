package weir.cli.replay;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import weir.cli.output.Terminal;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.Dating;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.envelope.SweepFile;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceReader;
import weir.formats.trace.TraceWriter;
import weir.monitor.replay.Uploads;
import weir.monitor.settings.FileSettings;

/** Makes one gzipped trace of other recordings, so that a server needs to take nothing else. */
final class TraceFiles {
    private static final TraceHeader HEADER = new TraceHeader(new FabricId("files"), "Files", Map.of());

    private TraceFiles() {}

    static boolean isTrace(Path path) throws IOException {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            return false;
        }
        try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            return Uploads.isTrace(in);
        }
    }

    /** A folder of nothing but Weir's own sweep files is streamed. Anything else is read whole. */
    static void convert(List<Path> paths, boolean fileTimes, Path trace, Terminal terminal) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(trace), 1 << 16)) {
            if (paths.size() == 1 && isSweepFolder(paths.get(0))) {
                copySweeps(paths.get(0), out, terminal);
            } else {
                copyDumps(Dumps.read(paths).dated(new Dating(fileTimes, Nanos.now())), out, terminal);
            }
        }
    }

    private static boolean isSweepFolder(Path path) throws IOException {
        if (!Files.isDirectory(path) || !Files.isReadable(path)) {
            return false;
        }
        try (Stream<Path> files = Files.list(path)) {
            List<String> names = files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .toList();
            return !names.isEmpty() && names.stream().allMatch(name -> name.endsWith(SweepFile.EXTENSION));
        }
    }

    private static void copySweeps(Path folder, OutputStream out, Terminal terminal) throws IOException {
        try (TraceReader reader = TraceReader.open(folder)) {
            Optional<TraceReader.Recorded> next = reader.next();
            TraceReader.Recorded first = next.orElseThrow(
                    () -> new UnusableInputException(reader.ending().toString()));
            TraceWriter writer = new TraceWriter(out, HEADER, first.origin(), first.routingMode());
            for (; next.isPresent(); next = reader.next()) {
                writer.write(next.get().sweep());
            }
            writer.finish();
            if (!reader.ending().isWhole()) {
                terminal.note("warning: " + reader.ending());
            }
        }
    }

    private static void copyDumps(Contents contents, OutputStream out, Terminal terminal) throws IOException {
        List<Warning> warnings = new ArrayList<>(contents.warnings());
        List<Sweep> sweeps = contents.sweeps(contents.topology(), warnings::add);
        terminal.warn(warnings);
        if (contents.topology().nodeCount() == 0) {
            throw new UnusableInputException(
                    "A fabric needs its cables. Add a topology, such as an edge list or the output of ibnetdiscover.");
        }
        if (sweeps.stream().allMatch(sweep -> sweep.readings().size() == 0)) {
            throw new UnusableInputException(
                    "There is nothing to play: no file holds counters of these cables' ports.");
        }
        TraceWriter writer = new TraceWriter(
                out,
                new TraceHeader(
                        HEADER.fabric(),
                        HEADER.title(),
                        FileSettings.of(contents).toHeader()),
                new Origin("files", "files", contents.provenance()),
                contents.routingMode());
        Map<Long, Sweep> byTime = new TreeMap<>();
        sweeps.forEach(sweep -> byTime.putIfAbsent(sweep.slot().startNanos(), sweep));
        for (Sweep sweep : byTime.values()) {
            writer.write(sweep);
        }
        writer.finish();
    }
}

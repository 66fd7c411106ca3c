package weir.formats.trace;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.UnusableInputException;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepFile;
import weir.formats.envelope.wire.Wire;
import weir.formats.input.Bytes;

/**
 * Streams the sweeps of a trace, or of a folder of sweep files, and holds two at a time. A cut or damaged trace gives
 * its whole sweeps and no part of another; {@link #ending} then says where it stops.
 *
 * <pre>{@code
 * try (TraceReader trace = TraceReader.open(path)) {
 *     trace.forEach(recorded -> play(recorded.sweep()));
 *     System.out.println(trace.ending());
 * }
 * }</pre>
 */
public final class TraceReader implements AutoCloseable {
    /** A sweep with who made it. Where several collectors did, the origin is that of the first by name. */
    public record Recorded(Sweep sweep, Origin origin, RoutingMode routingMode) {}

    private final Deque<Path> laterFiles;
    private final Deque<SweepAssembler.Assembled> ready = new ArrayDeque<>();
    private final SweepAssembler assembler = new SweepAssembler(version -> Optional.empty(), ready::add);
    private final TrafficCodec traffic = new TrafficCodec();
    private final TraceHeader header;
    private EnvelopeFile reel;
    private long ends;
    private long sweeps;
    private @Nullable Long lastNanos;
    private boolean stopped;
    private SweepFile.@Nullable Damage damage;

    private TraceReader(EnvelopeFile first, List<Path> later) throws IOException, EnvelopeException {
        reel = first;
        laterFiles = new ArrayDeque<>(later);
        try {
            Wire.Envelope envelope = first.next().orElseThrow(EOFException::new);
            header = first.isTrace()
                    ? TraceCodec.header(envelope)
                    : new TraceHeader(
                            new FabricId(envelope.getFabric()), "Sweeps of " + envelope.getFabric(), Map.of());
            if (!first.isTrace()) {
                accept(Envelopes.decode(envelope));
            }
        } catch (IOException | EnvelopeException | IllegalArgumentException e) {
            close();
            throw e;
        }
    }

    /** Whether a file that starts with these bytes (eight are enough) is a trace. */
    public static boolean recognises(byte[] head) {
        return TraceCodec.recognises(head);
    }

    /**
     * Opens a trace or a sweep file, gzipped or not, or a folder of sweep files.
     *
     * @throws UnusableInputException if it is none of these, is of a newer version, or lacks a whole header
     */
    public static TraceReader open(Path path) {
        try {
            List<Path> files = Files.isDirectory(path) ? sweepFiles(path) : List.of(path);
            return new TraceReader(EnvelopeFile.open(files.get(0)), files.subList(1, files.size()));
        } catch (IOException | EnvelopeException | IllegalArgumentException e) {
            throw unusable(path.toString(), e);
        }
    }

    /** As {@link #open(Path)}, from a stream, which the reader closes with itself. */
    public static TraceReader open(String name, InputStream in) {
        try {
            return new TraceReader(EnvelopeFile.of(name, in), List.of());
        } catch (IOException | EnvelopeException | IllegalArgumentException e) {
            throw unusable(name, e);
        }
    }

    public TraceHeader header() {
        return header;
    }

    /** The next whole sweep, or none once the trace has ended. */
    public Optional<Recorded> next() {
        while (!ready.isEmpty() || !stopped) {
            SweepAssembler.Assembled assembled = ready.poll();
            if (assembled == null) {
                advance();
            } else if (!assembled.ends().isEmpty()) {
                sweeps++;
                lastNanos = assembled.sweep().slot().startNanos();
                Message.SweepEnd end = assembled.ends().get(0);
                return Optional.of(new Recorded(assembled.sweep(), end.origin(), end.routingMode()));
            }
        }
        return Optional.empty();
    }

    /** Hands over all the sweeps that are left. */
    public void forEach(Consumer<Recorded> out) {
        for (Optional<Recorded> recorded = next(); recorded.isPresent(); recorded = next()) {
            out.accept(recorded.get());
        }
    }

    /** Reads past any sweeps that are left, and says how the trace ends. */
    public Ending ending() {
        forEach(skipped -> {});
        return new Ending(reel.name(), sweeps, lastNanos, damage);
    }

    /** Reads past any sweeps that are left, and gives the sum of the trace's traffic matrices, if it has any. */
    public Optional<SwitchTraffic> traffic() {
        forEach(skipped -> {});
        return traffic.total();
    }

    @Override
    public void close() {
        try {
            reel.stream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void advance() {
        try {
            Optional<Wire.Envelope> envelope = reel.next();
            if (envelope.isEmpty()) {
                endFile();
            } else if (reel.isTrace() && envelope.get().hasTraceEnd()) {
                endTrace(envelope.get().getTraceEnd().getSweeps());
            } else if (envelope.get().hasTraffic()) {
                traffic.add(envelope.get().getTraffic());
            } else {
                accept(Envelopes.decode(envelope.get()));
            }
        } catch (IOException | EnvelopeException | IllegalArgumentException e) {
            stop(cause(e));
        }
    }

    private void accept(Message message) {
        if (!message.fabric().equals(header.fabric())) {
            throw new IllegalArgumentException(
                    "the sweeps from here on are of the fabric " + message.fabric() + ", not of " + header.fabric());
        }
        ends += message instanceof Message.SweepEnd ? 1 : 0;
        assembler.acceptRecorded(message);
    }

    private void endFile() {
        if (reel.isTrace() || laterFiles.isEmpty()) {
            stop(reel.isTrace() ? "the file is cut off before its end mark" : null);
            return;
        }
        close();
        Path file = laterFiles.remove();
        try {
            reel = EnvelopeFile.open(file);
        } catch (IOException e) {
            stop("the next file, " + file.getFileName() + ", cannot be read: " + cause(e));
        }
    }

    private void endTrace(long counted) throws IOException, EnvelopeException {
        if (counted != ends) {
            stop("its end mark counts " + Long.toUnsignedString(counted) + " sweeps, so some are missing");
        } else {
            stop(reel.next().isPresent() ? "more follows its end mark" : null);
        }
    }

    private void stop(@Nullable String cause) {
        stopped = true;
        damage = cause == null ? null : new SweepFile.Damage(reel.framing().offset(), cause);
        assembler.flush();
    }

    private static List<Path> sweepFiles(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            List<Path> files = all.filter(file -> {
                        String name = file.getFileName().toString();
                        return !name.startsWith(".")
                                && (name.endsWith(SweepFile.EXTENSION) || name.endsWith(SweepFile.EXTENSION + ".gz"));
                    })
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new IOException("the folder holds no " + SweepFile.EXTENSION + " files");
            }
            return files;
        }
    }

    private static UnusableInputException unusable(String name, Exception e) {
        return new UnusableInputException(name + ": " + cause(e));
    }

    private static String cause(Exception e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof EOFException || e instanceof ZipException
                ? Bytes.describe(e)
                : String.valueOf(e.getMessage());
    }
}

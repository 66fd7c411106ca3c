package weir.ingest.diagnostics;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import weir.fabric.Nanos;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.draft.DiagnosticsDraft;
import weir.formats.draft.Room;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** A file or folder that a site's own script keeps up to date. Each file is read once, and again when it changes. */
public final class DiagnosticsFiles implements DiagnosticsOrigin {

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(10);

    /** A large folder takes at most a tenth of a core. */
    private static final int PAUSE_PER_WORK = 10;

    private static final int DEEPEST = 8;

    /** Hidden and half-written files, and all of ibdiagnet's but the three with signals. Its tables may be huge. */
    private static final Pattern PASSED_OVER = Pattern.compile(
            "\\..*|.*\\.(?:tmp|part)|ibdiag_ibnl|ibdiagnet2?\\.(?!db_csv|cables|net_dump_ext|tgz|tar|zip).*");

    private record Version(long modifiedNanos, long bytes) {}

    private record Seen(Version version, Optional<String> trouble) {}

    private final Path path;
    private final Map<Path, Seen> seen = new TreeMap<>();
    private Duration took = Duration.ZERO;

    public DiagnosticsFiles(Path path) {
        this.path = path;
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public Duration pause() {
        return Collections.max(List.of(SHORTEST_PAUSE, took.multipliedBy(PAUSE_PER_WORK)));
    }

    @Override
    public News read(long nowNanos, long oldestNanos) throws InterruptedException {
        long start = System.nanoTime();
        DiagnosticsDraft readings = new DiagnosticsDraft(Room.unlimited());
        List<String> troubles = new ArrayList<>();
        Map<Path, Version> files = list(troubles);
        long newest =
                files.values().stream().mapToLong(Version::modifiedNanos).max().orElse(oldestNanos);
        if (newest < oldestNanos) {
            troubles.add("nothing in " + path + " has been written since "
                    + Nanos.toInstant(newest).truncatedTo(ChronoUnit.SECONDS));
        }
        files.values().removeIf(version -> version.modifiedNanos() < oldestNanos);
        seen.keySet().retainAll(files.keySet());
        for (Map.Entry<Path, Version> file : files.entrySet()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Seen before = seen.get(file.getKey());
            if (before == null || !before.version().equals(file.getValue())) {
                long written = Math.min(nowNanos, file.getValue().modifiedNanos());
                seen.put(file.getKey(), new Seen(file.getValue(), read(file.getKey(), written, readings)));
            }
        }
        seen.values().forEach(file -> file.trouble().ifPresent(troubles::add));
        took = Duration.ofNanos(System.nanoTime() - start);
        return new News(readings, summary(troubles));
    }

    /** One sentence, however many there are. */
    static List<String> summary(List<String> troubles) {
        return troubles.stream()
                .limit(1)
                .map(first -> "Diagnostics: "
                        + first.replaceFirst(" \\(known kinds: .*", "").replaceFirst("\\.$", "")
                        + (troubles.size() > 1 ? " (and " + (troubles.size() - 1) + " more)." : "."))
                .toList();
    }

    /** Nothing was read after it was written, so that is the time of a reading with none or with a later one. */
    private static Optional<String> read(Path file, long writtenNanos, DiagnosticsDraft readings) {
        try {
            Contents contents = Dumps.read(List.of(file));
            readings.addAll(
                    contents.signals(),
                    found -> found.readNanos() == PortDiagnostics.UNDATED || found.readNanos() > writtenNanos
                            ? found.at(writtenNanos, found.past())
                            : found);
            return contents.warnings().stream()
                    .filter(warning -> warning.line() > 0)
                    .map(Warning::toString)
                    .findFirst();
        } catch (UnusableInputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private Map<Path, Version> list(List<String> troubles) {
        Map<Path, Version> files = new TreeMap<>();
        SimpleFileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return isWanted(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && isWanted(file)) {
                    files.put(
                            file,
                            new Version(attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS), attributes.size()));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                if (e instanceof AccessDeniedException) {
                    troubles.add(file + ": permission denied");
                } else if (file.equals(path)) {
                    troubles.add(file + ": no such file or folder");
                }
                return FileVisitResult.CONTINUE;
            }
        };
        try {
            Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), DEEPEST, visitor);
        } catch (IOException e) {
            troubles.add(path + " cannot be listed: " + e.getMessage());
        }
        return files;
    }

    private boolean isWanted(Path file) {
        return file.equals(path)
                || !PASSED_OVER.matcher(String.valueOf(file.getFileName())).matches();
    }
}

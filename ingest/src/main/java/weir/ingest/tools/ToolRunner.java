package weir.ingest.tools;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.SourceException;
import weir.ingest.Daemons;

/**
 * Runs tools without a shell, each call in a private working folder that is removed afterwards. A call that passes its
 * deadline or output limit, is interrupted, or still runs at {@link #close} is killed with its descendants. Safe for
 * several threads.
 */
public final class ToolRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ToolRunner.class);
    private static final String KEY_FILE = "ibdiag.conf";
    private static final String ERROR_FILE = "errors";
    private static final int KEPT_ERROR_BYTES = 8192;
    private static final long EXIT_PATIENCE_MILLIS = 2000;
    private static final long GRACE_MILLIS = 300;
    private static final Pattern NO_DEVICE = Pattern.compile("can't open U?MAD port|Failed to open '");

    private final ToolSettings settings;
    private final String installFolder;
    private final Path scratch;
    private final Map<Process, Path> running = new ConcurrentHashMap<>();
    private final ExecutorService pipes = Executors.newCachedThreadPool(Daemons.named("weir-tool-output"));
    private volatile boolean closed;

    public ToolRunner(ToolSettings settings) {
        // An ordinary user's PATH lacks the folder where the tools are installed.
        this(settings, "/usr/sbin");
    }

    ToolRunner(ToolSettings settings, String installFolder) {
        this.installFolder = installFolder;
        this.settings = settings;
        // ibsim's preload library writes a tree of files on every call, which on a disk costs more than the call.
        Path memory = Path.of("/dev/shm");
        scratch = Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir"));
    }

    /**
     * Runs a tool on the chosen local adapter.
     *
     * @param clock stamps the start and the first output
     * @throws SourceException if no call of this tool can work: it is missing, or cannot open the adapter
     */
    public ToolRun run(Tool tool, List<String> arguments, Duration deadline, Supplier<ReadTime> clock)
            throws SourceException, InterruptedException {
        return run(tool, arguments, settings.managementKey(), deadline, clock);
    }

    /** Runs a tool that asks one port, with that port's M_Key. */
    public ToolRun run(
            Tool tool, List<String> arguments, ManagementKey key, Duration deadline, Supplier<ReadTime> clock)
            throws SourceException, InterruptedException {
        Process process = start(tool, arguments, key, false);
        try {
            ToolRun run = watch(tool, process, deadline, clock);
            if (run.killed()) {
                kill(process);
            }
            requireOpen();
            if (!run.succeeded() && NO_DEVICE.matcher(run.errors()).find()) {
                throw new SourceException(settings.adapter().cannotOpen(tool.toString()));
            }
            return run;
        } catch (ExecutionException | RejectedExecutionException e) {
            requireOpen();
            throw new SourceException("The output of " + tool + " could not be read: " + e.getMessage(), e);
        } finally {
            end(process);
        }
    }

    /**
     * Runs a tool whose output is too large to hold.
     *
     * @param reader is given standard output as it comes, and then standard error
     * @throws SourceException also if the call fails
     */
    public <T> T read(Tool tool, List<String> arguments, Duration deadline, Function<InputStream, T> reader)
            throws SourceException, InterruptedException {
        long endNanos = System.nanoTime() + deadline.toNanos();
        Process process = start(tool, arguments, settings.managementKey(), true);
        Path errors = running.getOrDefault(process, scratch).resolve(ERROR_FILE);
        try {
            requireOpen();
            Future<T> result = pipes.submit(() -> {
                try (InputStream said = Files.newInputStream(errors)) {
                    return reader.apply(new SequenceInputStream(process.getInputStream(), said));
                }
            });
            if (!process.waitFor(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                throw new TimeoutException();
            }
            requireOpen();
            if (process.exitValue() != 0) {
                String said = new String(Files.readAllBytes(errors), StandardCharsets.UTF_8);
                throw new SourceException(
                        NO_DEVICE.matcher(said).find()
                                ? settings.adapter().cannotOpen(tool.toString())
                                : exited(tool, process.exitValue(), said) + ".");
            }
            return result.get(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new SourceException(late(tool, deadline) + ".", e);
        } catch (ExecutionException | RejectedExecutionException | IOException e) {
            requireOpen();
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new SourceException("What " + tool + " printed cannot be used: " + cause.getMessage() + ".", e);
        } finally {
            end(process);
        }
    }

    @Override
    public void close() {
        closed = true;
        running.keySet().forEach(this::end);
        pipes.shutdown();
    }

    private Process start(Tool tool, List<String> arguments, ManagementKey key, boolean errorsToFile)
            throws SourceException {
        requireOpen();
        List<String> command = new ArrayList<>(List.of(locate(tool).toString()));
        boolean keyed = tool.usesFabric() && key.isSet();
        if (keyed) {
            command.addAll(List.of("-z", KEY_FILE));
        }
        if (tool.usesFabric()) {
            command.addAll(settings.adapter().options(tool));
        }
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).redirectInput(new File("/dev/null"));
        builder.environment().putAll(settings.environment());
        Path folder = null;
        try {
            folder = Files.createTempDirectory(scratch, "weir-" + tool);
            if (keyed) {
                // Anyone can read a process's arguments, but only its owner can enter a temporary folder.
                Files.writeString(folder.resolve(KEY_FILE), key.configuration());
            }
            if (errorsToFile) {
                builder.redirectError(folder.resolve(ERROR_FILE).toFile());
            }
            Process process = builder.directory(folder.toFile()).start();
            running.put(process, folder);
            return process;
        } catch (IOException e) {
            if (folder != null) {
                delete(folder);
            }
            throw new SourceException(tool + " could not be started: " + e.getMessage(), e);
        }
    }

    private ToolRun watch(Tool tool, Process process, Duration deadline, Supplier<ReadTime> clock)
            throws SourceException, InterruptedException, ExecutionException {
        ReadTime started = clock.get();
        long endNanos = System.nanoTime() + deadline.toNanos();
        // A close that came during the start has not seen this process.
        requireOpen();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        AtomicReference<ReadTime> firstOutput = new AtomicReference<>(started);
        Future<Boolean> fits = pipes.submit(() ->
                copy(process.getInputStream(), output, tool.outputLimitBytes(), () -> firstOutput.set(clock.get())));
        Future<String> errors = pipes.submit(() -> tail(process.getErrorStream()));
        String failure;
        try {
            if (!fits.get(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                failure = tool + " was killed for printing more than " + (tool.outputLimitBytes() >> 20) + " MiB";
            } else if (process.waitFor(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                byte[] printed = output.toByteArray();
                String said = errors.get(endNanos - System.nanoTime(), TimeUnit.NANOSECONDS) + fatalLine(printed);
                failure = process.exitValue() == 0 ? null : exited(tool, process.exitValue(), said);
                return new ToolRun(printed, said, failure, false, started, Objects.requireNonNull(firstOutput.get()));
            } else {
                failure = late(tool, deadline);
            }
        } catch (TimeoutException e) {
            failure = late(tool, deadline);
        }
        return new ToolRun(output.toByteArray(), "", failure, true, started, Objects.requireNonNull(firstOutput.get()));
    }

    /** Copies to the end and returns true, or stops at the limit and returns false. */
    private static boolean copy(InputStream from, ByteArrayOutputStream to, int limit, Runnable onFirst)
            throws IOException {
        byte[] buffer = new byte[8192];
        for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
            if (to.size() == 0) {
                onFirst.run();
            }
            if (to.size() + count > limit) {
                return false;
            }
            to.write(buffer, 0, count);
        }
        return true;
    }

    private static String tail(InputStream from) throws IOException {
        String before = "";
        String last = "";
        for (byte[] part = from.readNBytes(KEPT_ERROR_BYTES);
                part.length > 0;
                part = from.readNBytes(KEPT_ERROR_BYTES)) {
            before = last;
            last = new String(part, StandardCharsets.UTF_8);
        }
        return before + last;
    }

    /** The tools print warnings on standard error, but their fatal error at the end of standard output. */
    private static String fatalLine(byte[] output) {
        int length = Math.min(output.length, KEPT_ERROR_BYTES);
        String end = new String(output, output.length - length, length, StandardCharsets.UTF_8).strip();
        String lastLine = end.substring(end.lastIndexOf('\n') + 1);
        return lastLine.contains(": iberror: ") ? lastLine : "";
    }

    private Path locate(Tool tool) throws SourceException {
        return find(tool)
                .orElseThrow(() -> new SourceException(tool + " is neither on PATH nor in " + installFolder
                        + ". Install the package " + tool.installation()));
    }

    /** Where the tool is installed. */
    public Optional<Path> find(Tool tool) {
        String path =
                settings.environment().getOrDefault("PATH", Objects.requireNonNullElse(System.getenv("PATH"), ""));
        return Stream.concat(Arrays.stream(path.split(":")), Stream.of(installFolder))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, tool.toString()).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private void requireOpen() throws SourceException {
        if (closed) {
            throw new SourceException("The source has been closed.");
        }
    }

    private static String late(Tool tool, Duration deadline) {
        return tool + " was killed after " + deadline.toMillis() / 1000.0 + " s";
    }

    private static String exited(Tool tool, int status, String errors) {
        String said = errors.strip();
        String lastLine = said.substring(Math.max(said.lastIndexOf('\n') + 1, said.length() - 200));
        return tool + " ended with status " + status
                + (said.isEmpty() ? "" : ": " + lastLine.replace(tool + ": iberror: ", ""));
    }

    private static void kill(Process process) {
        // Listed first: once the parent is gone, they are no longer its descendants.
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        endsWithin(process, EXIT_PATIENCE_MILLIS);
    }

    /** Waits, even on an interrupted thread. */
    private static boolean endsWithin(Process process, long millis) {
        if (process.isAlive()) {
            process.onExit()
                    .completeOnTimeout(process, millis, TimeUnit.MILLISECONDS)
                    .join();
        }
        return !process.isAlive();
    }

    private void end(Process process) {
        // A healthy call gets a moment to finish, since ibsim keeps the place of a killed client, and has only ten.
        if (!endsWithin(process, GRACE_MILLIS)) {
            kill(process);
        }
        running.computeIfPresent(process, (ended, folder) -> {
            delete(folder);
            return null;
        });
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("The working folder {} could not be removed: {}", folder, e.toString());
        }
    }
}

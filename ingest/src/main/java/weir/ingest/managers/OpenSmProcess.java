package weir.ingest.managers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;

/**
 * A running OpenSM, as its command line, its settings file and its open devices describe it.
 *
 * @param engines the routing engines that it was told to try; none leaves it to its default
 * @param lftsFile the file that its {@code file} engine reads
 * @param editedSinceStart whether its settings file has changed since it read that
 * @param contained whether it runs in a container that this process is not in
 * @param port the local port that it manages the subnet through, if that shows
 */
public record OpenSmProcess(
        long pid,
        List<String> engines,
        @Nullable Path lftsFile,
        Path logFile,
        boolean cachesRoutes,
        boolean editedSinceStart,
        boolean contained,
        @Nullable Guid portGuid,
        @Nullable LocalPort port) {
    private static final Path ROOT = Path.of("/");

    /** In /proc/PID/stat, counted from after the name. */
    private static final int START_TIME_FIELD = 19;

    private static final double TICKS_PER_SECOND = 100;
    private static final double CLOCK_SLACK_SECONDS = 0.5;

    /** Debian's and Red Hat's. */
    private static final List<String> USUAL_SETTINGS = List.of("/etc/opensm/opensm.conf", "/etc/rdma/opensm.conf");

    private static final String USUAL_LOG = "/var/log/opensm.log";
    private static final Pattern OPTION =
            Pattern.compile("--?(routing_engine|lfts_file|log_file|config|guid)(?:=(.*))?|-([RUfFg])(.+)?");
    private static final Map<String, String> LONG_NAMES =
            Map.of("R", "routing_engine", "U", "lfts_file", "f", "log_file", "F", "config", "g", "guid");
    /** Short options without a value may share a word. */
    private static final Pattern CACHE_OPTION = Pattern.compile("--?ucast_cache|-[BINQVWeorvxyz]*A[BINQVWeorvxyz]*");

    /** A port of one of this host's adapters. */
    public record LocalPort(String adapter, int number) {}

    /** Every OpenSM on this host that this user may look at. */
    public static List<OpenSmProcess> all() {
        return ProcessHandle.allProcesses()
                .flatMap(process -> of(ROOT, process.pid()).stream())
                .toList();
    }

    /** None if the process is no OpenSM, or has ended. */
    public static Optional<OpenSmProcess> of(Path root, long pid) {
        Path process = root.resolve("proc/" + pid);
        try {
            if (!text(process.resolve("comm")).equals("opensm")) {
                return Optional.empty();
            }
            Path folder = Files.readSymbolicLink(process.resolve("cwd"));
            Map<String, String> options =
                    options(List.of(text(process.resolve("cmdline")).split("\0", -1)));
            Map<String, String> settings = new HashMap<>();
            Optional<Path> file = Optional.ofNullable(options.get("config"))
                    .map(Stream::of)
                    .orElseGet(USUAL_SETTINGS::stream)
                    .map(name -> root.resolve(ROOT.relativize(folder.resolve(name))))
                    .filter(Files::exists)
                    .findFirst();
            if (file.isPresent()) {
                text(file.get())
                        .lines()
                        .map(line -> line.replaceFirst("#.*", "").strip().split("\\s+", 2))
                        .filter(words -> words.length == 2 && !words[1].equals("(null)"))
                        .forEach(words -> settings.put(words[0], words[1].replaceAll("^[\"']|[\"']$", "")));
            }
            settings.putAll(options);
            String lftsFile = settings.get("lfts_file");
            LocalPort port = localPort(root, process);
            return Optional.of(new OpenSmProcess(
                    pid,
                    Stream.of(settings.getOrDefault("routing_engine", "").split("[,\\s]+", -1))
                            .filter(name -> !name.isEmpty())
                            .toList(),
                    lftsFile == null ? null : real(folder.resolve(lftsFile)),
                    process.resolve("root")
                            .resolve(ROOT.relativize(folder.resolve(settings.getOrDefault("log_file", USUAL_LOG)))),
                    "TRUE".equals(settings.get("use_ucast_cache")),
                    file.isPresent() && isYoungerThan(file.get(), process),
                    !target(process.resolve("ns/pid")).equals(target(root.resolve("proc/self/ns/pid"))),
                    portGuid(root, port, settings.getOrDefault("guid", "0")),
                    port));
        } catch (IOException | UncheckedIOException endedOrHidden) {
            return Optional.empty();
        }
    }

    /** It opens its device a moment after its start. */
    public OpenSmProcess withPortOf(OpenSmProcess later) {
        return new OpenSmProcess(
                pid, engines, lftsFile, logFile, cachesRoutes, editedSinceStart, contained, later.portGuid, later.port);
    }

    public boolean reads(Path file) {
        return engines.contains("file") && real(file).equals(lftsFile);
    }

    private static boolean isYoungerThan(Path file, Path process) throws IOException {
        String stat = text(process.resolve("stat"));
        long startTicks =
                Long.parseLong(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[START_TIME_FIELD]);
        double uptimeSeconds =
                Double.parseDouble(text(process.resolveSibling("uptime")).split(" ", -1)[0]);
        double fileSeconds =
                (System.currentTimeMillis() - Files.getLastModifiedTime(file).toMillis()) / 1e3;
        return fileSeconds < uptimeSeconds - startTicks / TICKS_PER_SECOND - CLOCK_SLACK_SECONDS;
    }

    /** The file itself may be a link, or missing, so only its folder is resolved. */
    public static Path real(Path file) {
        Path absolute = file.toAbsolutePath().normalize();
        try {
            return absolute.resolveSibling(".").toRealPath().resolve(absolute.getFileName());
        } catch (IOException noSuchFolder) {
            return absolute;
        }
    }

    /** By their names in opensm.conf. */
    private static Map<String, String> options(List<String> words) {
        Map<String, String> options = new HashMap<>();
        for (int at = 1; at < words.size(); at++) {
            Matcher option = OPTION.matcher(words.get(at));
            if (option.matches()) {
                String attached = option.group(option.group(1) != null ? 2 : 4);
                options.put(
                        option.group(1) != null ? option.group(1) : LONG_NAMES.getOrDefault(option.group(3), ""),
                        attached != null || at + 1 == words.size() ? String.valueOf(attached) : words.get(++at));
            } else if (CACHE_OPTION.matcher(words.get(at)).matches()) {
                options.put("use_ucast_cache", "TRUE");
            }
        }
        return options;
    }

    private static @Nullable LocalPort localPort(Path root, Path process) throws IOException {
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                Path device = target(descriptor).orElse(ROOT);
                if (device.toString().startsWith("/dev/infiniband/umad")) {
                    Path about = root.resolve("sys/class/infiniband_mad").resolve(device.getFileName());
                    return new LocalPort(text(about.resolve("ibdev")), Integer.parseInt(text(about.resolve("port"))));
                }
            }
        }
        return null;
    }

    private static @Nullable Guid portGuid(Path root, @Nullable LocalPort port, String setting) throws IOException {
        if (port == null) {
            return setting.toLowerCase(Locale.ROOT).matches("(0x)?0*[1-9a-f][0-9a-f]{0,15}")
                    ? Guid.parse(setting)
                    : null;
        }
        String gid =
                text(root.resolve("sys/class/infiniband/" + port.adapter() + "/ports/" + port.number() + "/gids/0"));
        return Guid.parse(gid.replace(":", "").substring(16));
    }

    private static Optional<Path> target(Path link) {
        try {
            return Optional.of(Files.readSymbolicLink(link));
        } catch (IOException noLink) {
            return Optional.empty();
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
    }
}

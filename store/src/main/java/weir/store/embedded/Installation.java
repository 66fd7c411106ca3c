package weir.store.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.store.StoreException;

/** The PostgreSQL programs of one major version on this machine. */
public record Installation(Path bin, int major) {
    public static final String SETTING = "WEIR_POSTGRES_BIN";

    public static final int OLDEST_MAJOR = 14;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** The folder in {@link #SETTING} alone, or else the PATH and where conda, Debian and Red Hat install. */
    public static List<Path> candidates(Map<String, String> environment) throws IOException {
        String chosen = environment.getOrDefault(SETTING, "");
        if (!chosen.isEmpty()) {
            return List.of(Path.of(chosen));
        }
        List<Path> folders = new ArrayList<>();
        Pattern.compile(":")
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .map(Path::of)
                .forEach(folders::add);
        folders.add(Path.of(environment.getOrDefault("CONDA_PREFIX", "/usr"), "bin"));
        folders.addAll(versioned(Path.of("/usr/lib/postgresql"), ""));
        folders.addAll(versioned(Path.of("/usr"), "pgsql-"));
        folders.add(Path.of("/usr/bin"));
        folders.add(Path.of("/usr/local/pgsql/bin"));
        return folders.stream().filter(Path::isAbsolute).distinct().toList();
    }

    /** The version that made the cluster in {@code data}, or the newest if there is none yet. */
    public static Installation choose(List<Path> candidates, Path data) throws IOException, InterruptedException {
        List<Installation> found = new ArrayList<>();
        for (Path folder : candidates) {
            in(folder).ifPresent(found::add);
        }
        String seen = found.isEmpty()
                ? "found none in " + candidates
                : "found only "
                        + found.stream()
                                .map(it -> it.major + " in " + it.bin)
                                .distinct()
                                .toList();
        if (Files.exists(data)) {
            String needed = Files.readString(data.resolve("PG_VERSION")).strip();
            return found.stream()
                    .filter(it -> needed.equals(Integer.toString(it.major)))
                    .findFirst()
                    .orElseThrow(() -> new StoreException(
                            "The database in " + data + " needs PostgreSQL " + needed + ", but Weir " + seen
                                    + ". Install that version, or set " + SETTING + " to its bin folder.",
                            false));
        }
        return found.stream()
                .filter(it -> it.major >= OLDEST_MAJOR)
                .max(Comparator.comparingInt(Installation::major))
                .orElseThrow(() -> new StoreException(
                        "Weir needs PostgreSQL " + OLDEST_MAJOR + " or later, but " + seen + ". Install it "
                                + "(apt-get install postgresql, or dnf install postgresql-server), or set " + SETTING
                                + " to its bin folder.",
                        false));
    }

    String program(String name) {
        return bin.resolve(name).toString();
    }

    /** Looks where each packager keeps modules, since {@code pg_config} is often a package of its own. */
    boolean hasTimescale() {
        return Stream.of("lib", "lib/postgresql", "lib64/pgsql", "lib/pgsql")
                .anyMatch(modules -> Files.exists(bin.resolveSibling(modules).resolve("timescaledb.so")));
    }

    private static Optional<Installation> in(Path folder) throws IOException, InterruptedException {
        if (!Files.isExecutable(folder.resolve("postgres")) || !Files.isExecutable(folder.resolve("initdb"))) {
            return Optional.empty();
        }
        Path postgres = folder.resolve("postgres").toRealPath();
        Matcher version = VERSION.matcher(Programs.run(Programs.prepare(List.of(postgres.toString(), "--version")))
                .output());
        return version.find()
                ? Optional.of(new Installation(
                        Objects.requireNonNull(postgres.getParent()), Integer.parseInt(version.group(1))))
                : Optional.empty();
    }

    private static List<Path> versioned(Path parent, String prefix) throws IOException {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(parent)) {
            return children.filter(child -> child.getFileName().toString().startsWith(prefix))
                    .map(child -> child.resolve("bin"))
                    .sorted()
                    .toList();
        }
    }
}

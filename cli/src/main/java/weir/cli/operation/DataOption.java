package weir.cli.operation;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The folder in which Weir keeps files from one run to the next. */
final class DataOption {
    @Option(names = "--data", paramLabel = "DIR", description = "The data folder (default: ~/.local/share/weir).")
    private @Nullable Path data;

    Path folder() {
        if (data != null) {
            return data.toAbsolutePath();
        }
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        String share = Objects.requireNonNullElse(System.getenv("XDG_DATA_HOME"), "");
        return share.isEmpty() ? Path.of(home, ".local", "share", "weir") : Path.of(share, "weir");
    }
}

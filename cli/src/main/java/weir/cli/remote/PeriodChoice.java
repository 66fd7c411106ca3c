package weir.cli.remote;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --from} and {@code --to} of a question. The server reads them, so {@code -2h} goes by its clock. */
public final class PeriodChoice {
    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "The period's start: an ISO 8601 time, or a time ago such as -30m, -12h or -7d.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Its end, in the same forms. Default: the latest sweep.")
    private @Nullable String to;

    public boolean isGiven() {
        return from != null || to != null;
    }

    public @Nullable String from() {
        return from;
    }

    public @Nullable String to() {
        return to;
    }
}

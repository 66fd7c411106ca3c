package weir.cli.input;

import picocli.CommandLine.Option;

/** Lets modification times date sweeps. They do not by default, since a copy changes them. */
public final class FileTimesOption {
    @Option(names = "--file-times", description = "Date a sweep that states no time by its file's modification time.")
    private boolean given;

    public boolean isGiven() {
        return given;
    }
}

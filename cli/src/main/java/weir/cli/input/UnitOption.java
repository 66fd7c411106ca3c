package weir.cli.input;

import picocli.CommandLine.Option;
import weir.formats.ufm.DataUnit;

/** The unit of UFM's data counters, on which NVIDIA's own documents disagree. */
public final class UnitOption {
    @Option(
            names = "--data-unit",
            paramLabel = "words|bytes",
            defaultValue = "words",
            description = "What UFM's data counters count (default: words of 4 bytes).")
    private DataUnit unit;

    public DataUnit value() {
        return unit;
    }
}

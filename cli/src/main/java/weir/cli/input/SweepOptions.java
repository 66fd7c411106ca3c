package weir.cli.input;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import weir.formats.Dating;
import weir.formats.Limits;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** How files of counters are read. */
public final class SweepOptions {
    @Mixin
    private UnitOption dataUnit;

    @Mixin
    private FileTimesOption fileTimes;

    Contents read(List<Path> paths) {
        return Dumps.read(paths, Limits.DEFAULT, dataUnit.value())
                .dated(new Dating(fileTimes.isGiven(), Dating.NO_TIME));
    }
}

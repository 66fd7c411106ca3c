package weir.formats.slurm;

import java.util.List;
import weir.formats.reader.Format;

/** The formats of this package, strict before loose. */
public final class SlurmFormats {
    private SlurmFormats() {}

    public static List<Format> all() {
        return List.of(new SlurmJson(), new ScontrolJobs(), new SlurmTables());
    }
}

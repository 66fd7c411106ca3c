package weir.formats.ibdiagnet;

import java.util.List;
import weir.formats.reader.Format;

/** The readers of ibdiagnet's files. */
public final class IbdiagnetFormats {
    private IbdiagnetFormats() {}

    /** New instances for one read. They share what they know of each run. */
    public static List<Format> all() {
        Runs runs = new Runs();
        return List.of(
                Database.format(runs),
                CablesDump.FORMAT,
                PmDump.format(runs),
                NetDump.format(),
                NetDumpExt.FORMAT,
                Fdbs.FORMAT,
                SmReport.FORMAT,
                AdaptiveTables.FORMAT,
                new Companions());
    }
}

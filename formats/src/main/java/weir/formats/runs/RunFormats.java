package weir.formats.runs;

import java.util.List;
import weir.formats.reader.Format;

/** The formats of other simulators. */
public final class RunFormats {
    private RunFormats() {}

    public static List<Format> all() {
        return List.of(new PortStatistics(), new CodesLinkStats(), new EdgeList());
    }
}

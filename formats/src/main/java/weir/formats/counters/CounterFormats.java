package weir.formats.counters;

import java.util.List;
import weir.formats.reader.Format;
import weir.formats.trace.TraceFormat;

/** The formats of this package, strict before loose. */
public final class CounterFormats {
    private CounterFormats() {}

    public static List<Format> all() {
        return List.of(new RecordedSweeps(), new TraceFormat(), new PerfqueryOutput(), new Ibqueryerrors());
    }
}

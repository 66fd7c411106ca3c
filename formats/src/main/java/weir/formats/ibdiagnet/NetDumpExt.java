package weir.formats.ibdiagnet;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads the bit error rates of {@code ibdiagnet2.net_dump_ext}, which has a line for each port. */
final class NetDumpExt implements TextFormat.Section {

    private static final Pattern HEADER = Pattern.compile("(?i)\\s*+Ty\\s*+:\\s*+#\\s*+:.*GUID.*Raw BER.*");
    private static final Pattern PORT = Pattern.compile("\\s*+[A-Za-z]{2,3}\\s*+:.*:.*");

    static final TextFormat FORMAT = new LineFormat(
            "ibdiagnet net_dump_ext", (line, place) -> HEADER.matcher(line).matches(), NetDumpExt::new);

    private final Signals signals;
    private @Nullable Columns columns;

    private NetDumpExt(Place place) {
        signals = new Signals(place);
    }

    @Override
    public boolean read(String line) {
        if (HEADER.matcher(line).matches()) {
            columns = NetDump.columns(line);
        } else if (columns != null && PORT.matcher(line).matches()) {
            IbdiagnetRow row = NetDump.row(columns, line);
            signals.readErrorRates(() -> row.port("guid", "numberib", "ibnumber", "number"), row);
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void close() {
        signals.finish();
    }
}

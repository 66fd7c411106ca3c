package weir.formats.ibdiagnet;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code ibdiagnet2.cables}: a line that names a port, then a {@code name: value} line for each fact of its module. */
final class CablesDump implements TextFormat.Section {

    /** The like line of {@code ibdiagnet2.pm} has {@code Device=} before the name. */
    private static final Pattern HEADER = Pattern.compile(
            "(?i)\\s*+Port=(\\d{1,3})\\s++Lid=0x\\p{XDigit}{1,4}\\s++GUID=(0x\\p{XDigit}{1,16})\\s++Port Name=.*");

    private static final Pattern FIELD = Pattern.compile("\\s*+([A-Za-z][^:@]*+):(.*)");
    private static final int MOST_FIELDS = 500;

    static final TextFormat FORMAT = new LineFormat(
            "ibdiagnet cables",
            (line, place) -> place.file().baseName().toLowerCase(Locale.ROOT).contains("cables")
                    && HEADER.matcher(line).matches(),
            CablesDump::new);

    private final Place place;
    private final Signals signals;
    private final Map<String, String> fields = new HashMap<>();
    private @Nullable PortId port;

    private CablesDump(Place place) {
        this.place = place;
        signals = new Signals(place);
    }

    @Override
    public boolean read(String line) {
        if (place.mayBeCut()) {
            return false;
        }
        if (line.contains("GUID=")) {
            // Even if this line is damaged, what follows it is not the last port's.
            endPort();
            Matcher header = HEADER.matcher(line);
            if (header.matches()) {
                port = new PortId(Guid.parse(header.group(2)), Integer.parseInt(header.group(1)));
            }
            return port != null;
        }
        Matcher field = FIELD.matcher(line);
        if (field.matches()
                && fields.size() < MOST_FIELDS
                && !Values.isUnknown(field.group(2).strip())) {
            fields.putIfAbsent(Values.key(field.group(1)), field.group(2).strip());
        }
        return field.matches();
    }

    private void endPort() {
        if (port != null) {
            signals.readModule(port, fields::get);
        }
        port = null;
        fields.clear();
    }

    @Override
    public void close() {
        endPort();
        signals.finish();
    }
}

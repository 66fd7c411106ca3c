package weir.formats.ibdiagnet;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code ibdiagnet2.pm}: a line that names a port, then one {@code name=value} line for each counter. */
final class PmDump implements TextFormat.Section {
    private static final Pattern HEADER = Pattern.compile(
            "(?i)\\s*+Port=(\\d{1,3})\\s++Lid=0x(\\p{XDigit}{1,4})\\s++GUID=(0x\\p{XDigit}{1,16})\\s++\\S.*");
    private static final Pattern FIELD = Pattern.compile("\\s*+([A-Za-z][\\w\\[\\] ]*+)=\\s*+(\\S*+)");

    private final Place place;
    private final Runs runs;
    private final int headerLine;
    private final OptionalLong nanos;
    private final PortValues values = new PortValues();
    private @Nullable PortAddress address;
    private int fields;

    private PmDump(Place place, Runs runs) {
        this.place = place;
        this.runs = runs;
        this.headerLine = place.line();
        this.nanos = place.counters().time();
    }

    /** Each port is a section of its own. */
    static TextFormat format(Runs runs) {
        return new LineFormat("ibdiagnet pm", PmDump::startsAt, place -> new PmDump(place, runs));
    }

    private static boolean startsAt(String line, Place place) {
        return HEADER.matcher(line).matches();
    }

    @Override
    public boolean read(String line) {
        if (place.line() == headerLine) {
            readHeader(line);
            return true;
        }
        if (line.contains("GUID=") || line.stripLeading().startsWith("Port=")) {
            // Even if the next header is damaged, what follows it is not this port's.
            close();
            return false;
        }
        Matcher field = FIELD.matcher(line);
        if (!field.matches()) {
            return false;
        }
        fields++;
        Register register = Values.register(Values.key(field.group(1)));
        if (register != null && address != null) {
            readValue(register, field.group(2));
        }
        return true;
    }

    private void readHeader(String line) {
        Matcher header = HEADER.matcher(line);
        if (header.matches()) {
            PortId port = new PortId(Guid.parse(header.group(3)), Integer.parseInt(header.group(1)));
            if (runs.claim(Runs.Copy.PM, place, port)) {
                address =
                        new PortAddress(port.guid(), Lid.ifUnicast(Integer.parseInt(header.group(2), 16)), port.port());
            }
        }
    }

    private void readValue(Register register, String text) {
        if (values.has(register)) {
            close();
            throw new IllegalArgumentException("a counter repeats, so the line that names its port is missing");
        }
        // Values have at least 8 hex digits, and 16 for a 64-bit register, so a whole one shows by its length.
        int wholeLength = "0x".length() + (register.bits() == Long.SIZE ? 16 : 8);
        if (place.mayBeCut() && text.length() < wholeLength && !text.equals("NA")) {
            throw new IllegalArgumentException("the last counter may have lost digits and is left out");
        }
        Values.put(values, register, text);
    }

    @Override
    public void close() {
        if (address != null) {
            if (fields == 0) {
                place.warnAt(headerLine, "no counters follow for " + address);
            }
            place.counters().add(address, headerLine, nanos, values);
            address = null;
        }
    }
}

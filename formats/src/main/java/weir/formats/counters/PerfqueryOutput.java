package weir.formats.counters;

import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.profiles.CounterProfile;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code perfquery}: basic, extended and detail counters, and the Tick of {@code -c}. Its output is blocks of a
 * header and lines of {@code Name:....value}, which are scanned by hand. Names that Weir does not know are skipped.
 */
public final class PerfqueryOutput implements TextFormat.Section {
    public static final TextFormat FORMAT =
            new LineFormat("perfquery", PerfqueryOutput::startsAt, PerfqueryOutput::new);

    private final Place place;
    private final PortValues values = new PortValues();
    private final Set<Counter> seen = EnumSet.noneOf(Counter.class);
    private @Nullable PerfqueryHeader header;
    private OptionalLong time = OptionalLong.empty();
    private int headerLine;
    private int lastLine;
    private boolean skipping;

    private PerfqueryOutput(Place place) {
        this.place = place;
    }

    private static boolean startsAt(String line, Place place) {
        String text = line.stripLeading();
        int colon = text.indexOf(":.");
        return PerfqueryHeader.parse(text).isPresent()
                || (colon > 0
                        && CounterProfile.INFINIBAND_DIAGS
                                .find(text.substring(0, colon))
                                .isPresent());
    }

    @Override
    public boolean read(String line) {
        String text = line.stripLeading();
        if (text.charAt(0) == '#') {
            Optional<PerfqueryHeader> next = PerfqueryHeader.parse(text);
            next.ifPresent(this::begin);
            return next.isPresent();
        }
        int colon = text.indexOf(':');
        int start = colon + 1;
        while (start < text.length() && text.charAt(start) == '.') {
            start++;
        }
        // A name of 32 characters or more leaves no room for dots.
        if (colon <= 0 || (start == colon + 1 && (colon < 31 || text.lastIndexOf(' ', colon) >= 0))) {
            return false;
        }
        if (header != null) {
            readField(header, text.substring(0, colon), text, start);
        } else if (!skipping) {
            skipToNextHeader();
        }
        return true;
    }

    private void begin(PerfqueryHeader next) {
        close();
        skipping = true;
        if (next.isSum()) {
            place.warn("port 255 is the sum of a node's ports and is left out; query the ports one by one");
        } else if (!Lid.isUnicast(next.lid()) || next.port() > PortId.MAX_PORT) {
            place.warn("these counters are left out: their header names no LID and port");
        } else {
            header = next;
            headerLine = place.line();
            lastLine = headerLine;
            time = place.counters().time();
        }
    }

    private void readField(PerfqueryHeader block, String name, String text, int start) {
        Counter counter = CounterProfile.INFINIBAND_DIAGS.counter(name).orElse(null);
        if (counter != null ? !seen.add(counter) : name.equals("PortSelect") && !seen.isEmpty()) {
            skipToNextHeader();
            return;
        }
        lastLine = place.line();
        if (counter != null && block.supports(counter)) {
            Register register = block.register(counter);
            long value = Long.parseUnsignedLong(text, start, text.length(), 10);
            long highest = -1L >>> (Long.SIZE - register.bits());
            if (Long.compareUnsigned(value, highest) > 0) {
                throw new IllegalArgumentException("the value does not fit the counter's " + register.bits() + " bits");
            }
            // No number starts with 0, and none can go on once another digit would not fit.
            if (place.mayBeCut() && value != 0 && Long.compareUnsigned(value, Long.divideUnsigned(highest, 10)) <= 0) {
                place.warn("the file ends without a line end, so " + name + " may have lost digits and is left out");
            } else {
                values.put(register, value);
            }
        } else if (name.equals("Tick") && !place.mayBeCut()) {
            place.counters().tick(address(block), Integer.decode(text.substring(start)));
        }
    }

    private void skipToNextHeader() {
        close();
        skipping = true;
        place.warn("counters without the header that names their port are left out");
    }

    @Override
    public void close() {
        if (header != null) {
            if (header.hasTraffic() && !seen.contains(Counter.RCV_PACKETS)) {
                place.warnAt(lastLine, "the counters of " + address(header) + " stop early");
            }
            place.counters().add(address(header), headerLine, time, values);
        }
        header = null;
        values.clear();
        seen.clear();
    }

    private static PortAddress address(PerfqueryHeader block) {
        return new PortAddress(null, new Lid(block.lid()), block.port());
    }
}

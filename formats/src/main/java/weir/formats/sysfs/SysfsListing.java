package weir.formats.sysfs;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.draft.Draft;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code path:value} lines, as {@code grep -r .} prints the tree, with or without pdsh's {@code host: }. */
public final class SysfsListing implements TextFormat {
    /** A path may hold the colons of a PCI address. */
    private static final String PATH = "((?:[\\w./-]|(?<=/\\p{XDigit}{4}|/pci\\p{XDigit}{4}|:\\p{XDigit}{2}):)++)";

    private static final String HOST = "\\s*+([\\w.-]++: )?";
    private static final Pattern VALUE = Pattern.compile(HOST + PATH + ":(.*)");
    private static final Pattern FAILURE = Pattern.compile(HOST + "grep: " + PATH + ": (.*)");
    private static final Pattern REMARK = Pattern.compile(HOST + PATH + "\\s++\\((.*)\\)");
    private static final Pattern IN_PORT_START = Pattern.compile("rate:|lid:0x|state:\\d: ");
    private static final int LONGEST_LINE = 1000;

    private final Devices devices = new Devices();

    private record Line(String host, SysfsPath path, String text, boolean failed) {}

    @Override
    public String name() {
        return "grep of sysfs";
    }

    @Override
    public boolean startsAt(String line, Place place) {
        return (line.indexOf('/') >= 0
                        || line.indexOf('_') >= 0
                        || IN_PORT_START.matcher(line).lookingAt())
                && parse(line).isPresent();
    }

    @Override
    public Section open(Place place) {
        return text -> {
            Optional<Line> line = parse(text);
            line.ifPresent(known -> take(known, place));
            return line.isPresent();
        };
    }

    @Override
    public void finish(Draft draft) {
        devices.finish(draft);
    }

    private void take(Line line, Place place) {
        if (line.failed()) {
            if (line.path().isUsed()) {
                place.warn(line.path().attribute() + " could not be read, and is unknown: " + line.text());
            }
        } else if (place.mayBeCut()
                && line.path().isUsed()
                && !line.path().attribute().equals(SysfsPort.LINK_LAYER)) {
            throw new IllegalArgumentException("the last line has no end, so its value may be cut and is left out");
        } else {
            devices.add(
                    place.file().name(),
                    line.host(),
                    line.path(),
                    line.text(),
                    place,
                    place.counters().time());
        }
    }

    private static Optional<Line> parse(String text) {
        if (text.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        return match(FAILURE, text, true).or(() -> match(VALUE, text, false)).or(() -> match(REMARK, text, true));
    }

    private static Optional<Line> match(Pattern pattern, String text, boolean failed) {
        Matcher parts = pattern.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return SysfsPath.printed(parts.group(2))
                .map(path -> new Line(
                        Objects.requireNonNullElse(parts.group(1), ""),
                        path,
                        parts.group(3).strip(),
                        failed));
    }
}

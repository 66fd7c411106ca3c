package weir.formats.cables;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.topology.LinkRate;
import weir.formats.draft.ListedPort;
import weir.formats.draft.PortListing;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code ibnetdiscover -p}: a line for each port, with its peer if it has one. Its GUIDs are port GUIDs. */
public final class IbnetdiscoverPorts implements TextFormat.Section {
    public static final TextFormat FORMAT =
            new LineFormat("ibnetdiscover -p", IbnetdiscoverPorts::startsAt, IbnetdiscoverPorts::new);

    private static final String END = "(SW|CA|RT)\\s++(\\d{1,5})\\s++(\\d{1,3})\\s++0[xX](\\p{XDigit}{16})";
    private static final Pattern LINE = Pattern.compile("\\s*+" + END + "\\s++(\\S++)\\s++([^\\s']++)\\s*+(.*)");
    private static final Pattern PEER = Pattern.compile("-\\s++" + END + "\\s++\\(\\s*+'(.*)'\\s*+\\)");
    private static final Pattern BETWEEN_NAMES = Pattern.compile("'\\s++-\\s++'");

    private final Place place;
    private final PortListing listing;
    private final Map<String, String> namesByGuid = new HashMap<>();

    private IbnetdiscoverPorts(Place place) {
        this.place = place;
        this.listing = place.draft().topology().listing(place::warnAt);
    }

    private static boolean startsAt(String line, Place place) {
        return LINE.matcher(line).matches();
    }

    @Override
    public boolean read(String line) {
        Matcher near = LINE.matcher(line);
        if (!near.matches()) {
            return false;
        }
        String rest = near.group(7);
        Matcher far = PEER.matcher(rest);
        if (far.matches()) {
            readCable(near, far);
        } else if (rest.length() > 1 && rest.startsWith("'") && rest.endsWith("'")) {
            listing.emptyPort(place.line(), end(near, rest.substring(1, rest.length() - 1)), PortListing.Link.UNKNOWN);
        } else if (place.mayBeCut() || rest.isEmpty() || rest.matches("[-'].*|.*0x\\p{XDigit}{16}\\s*+\\(.*")) {
            listing.emptyPort(place.line(), end(near, ""), PortListing.Link.UNKNOWN);
            throw new IllegalArgumentException("the line is damaged or cut, so this port's peer is unknown");
        } else {
            listing.emptyPort(place.line(), end(near, rest), PortListing.Link.UNKNOWN);
        }
        return true;
    }

    /** Names are not escaped. If one holds the separator, a name from an earlier line says where to split. */
    private void readCable(Matcher near, Matcher far) {
        String names = far.group(5);
        List<MatchResult> splits = BETWEEN_NAMES.matcher(names).results().toList();
        if (splits.isEmpty()) {
            throw new IllegalArgumentException("the line is damaged or cut: it lacks the peer's name");
        }
        MatchResult split = splits.stream()
                .filter(at -> names.substring(0, at.start()).equals(namesByGuid.get(near.group(4)))
                        || names.substring(at.end()).equals(namesByGuid.get(far.group(4))))
                .findFirst()
                .orElse(splits.get(0));
        listing.cable(
                place.line(),
                end(near, names.substring(0, split.start())),
                end(far, names.substring(split.end())),
                new PortListing.Link(LinkRate.parse(near.group(5) + near.group(6)), LinkRate.UNKNOWN, null));
    }

    private ListedPort end(Matcher end, String name) {
        namesByGuid.putIfAbsent(end.group(4), name);
        return new ListedPort(
                NodeKinds.of(end.group(1)),
                null,
                Guid.parse(end.group(4)),
                Integer.parseInt(end.group(2)),
                Integer.parseInt(end.group(3)),
                name,
                null);
    }

    @Override
    public void close() {
        listing.expectBothEnds();
    }
}

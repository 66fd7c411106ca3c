package weir.formats.cables;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.topology.NodeKind;
import weir.formats.draft.PortListing;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code iblinkinfo}. By default it prints a heading for each node and names peers by LID only. With {@code -l}
 * each line has both port GUIDs, but nothing says what kind of node they belong to. The file that ibdiagnet
 * writes names ports by their labels.
 */
public final class Iblinkinfo implements TextFormat.Section {
    public static final TextFormat FORMAT = new LineFormat("iblinkinfo", Iblinkinfo::startsAt, Iblinkinfo::new);

    private static final Pattern HEADING =
            Pattern.compile("\\s*+(?:Switch:?\\s++0[xX](\\p{XDigit}{16})|(CA|Router):)\\s(.*):");

    /** How a line of {@code -l} starts. Cut after the name, it would pass for a line of a node name map. */
    private static final Pattern PADDED_NAME = Pattern.compile("\\s*+0x\\p{XDigit}{16} \"(?:.{30}| .*)\"");

    private final Place place;
    private final PortListing listing;
    private @Nullable NodeKind kind;
    private @Nullable Guid guid;
    private String name = "";
    private @Nullable LinkLine previous;

    private Iblinkinfo(Place place) {
        this.place = place;
        this.listing = place.draft().topology().listing(place::warnAt);
    }

    private static boolean startsAt(String line, Place place) {
        return HEADING.matcher(line).matches() || LinkLine.parse(line).isPresent();
    }

    @Override
    public boolean read(String line) {
        Optional<LinkLine> link = LinkLine.parse(line);
        if (link.isPresent()) {
            readPort(link.get());
            return true;
        }
        Matcher heading = HEADING.matcher(line);
        if (place.mayBeCut() && (heading.matches() || PADDED_NAME.matcher(line).matches())) {
            throw new IllegalArgumentException("the file ends before this node's ports");
        }
        if (!heading.matches()) {
            return false;
        }
        kind = heading.group(1) != null ? NodeKind.SWITCH : NodeKinds.of(heading.group(2));
        guid = heading.group(1) != null ? Guid.parse(heading.group(1)) : null;
        name = heading.group(3);
        previous = null;
        return true;
    }

    private void readPort(LinkLine link) {
        if (link.name() != null) {
            link.addTo(listing, place, null, null, link.guid(), link.name());
            return;
        }
        if (!isUnderHeading(link)) {
            kind = null;
            guid = null;
            name = "";
        }
        previous = link;
        if (link.guid() == null) {
            link.addTo(listing, place, NodeKind.SWITCH, null, guid, name);
        } else {
            guid = guid == null ? link.guid() : guid;
            link.addTo(listing, place, kind == null ? NodeKind.ADAPTER : kind, guid, link.guid(), name);
        }
    }

    /** A heading may have been lost or filtered out. Under one, ports rise, and only a switch's lack a GUID. */
    private boolean isUnderHeading(LinkLine link) {
        boolean ofSwitch = link.guid() == null;
        if (kind == null || ofSwitch != (kind == NodeKind.SWITCH)) {
            return false;
        }
        if (previous == null) {
            return true;
        }
        boolean rises = link.port() == 0 || link.port() > previous.port();
        // The planes of an XDR adapter share their label and GUID.
        boolean sameAdapter = link.port() > 0
                || !Objects.equals(link.label(), previous.label())
                || Objects.equals(link.guid(), previous.guid());
        return rises && (ofSwitch ? link.lid() == previous.lid() : sameAdapter);
    }

    @Override
    public void close() {
        listing.expectBothEnds();
    }
}

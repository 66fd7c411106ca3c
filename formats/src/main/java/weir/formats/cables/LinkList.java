package weir.formats.cables;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.formats.draft.TopologyDraft;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads the link lists of OpenSM ({@code opensm-subnet.lst}) and ibdiagnet ({@code .lst}): a cable on each line, with
 * every number but the speed in hex. OpenSM lists a cable from both ends and ibdiagnet from one.
 */
public final class LinkList implements TextFormat.Section {
    public static final TextFormat FORMAT = new LineFormat("link list (.lst)", LinkList::startsAt, LinkList::new);

    private static final String GUID = "GUID:(\\p{XDigit}{16})\\s++";
    private static final String END = "\\{\\s*+(SW|CA|R[tT]R?)(?:-SM)?\\s++Ports:(\\p{XDigit}{1,2})\\s++System" + GUID
            + "Node" + GUID + "Port" + GUID + "VenID:\\S++\\s++DevID:(\\p{XDigit}{1,4})\\S*+\\s++Rev:\\S++\\s++"
            + "\\{(.{0,300}?)\\}\\s++LID:(\\p{XDigit}{1,4})\\s++PN:(\\p{XDigit}{1,2})\\s*+\\}\\s*+";
    private static final int GROUPS_OF_END = 9;
    private static final Pattern LINE = Pattern.compile(
            "\\s*+" + END + END + "PHY=(?<width>\\S++)\\s++LOG=(?<state>\\S++)\\s++SPD=(?<speed>\\S++).*");
    private static final Pattern START =
            Pattern.compile("\\s*+\\{\\s*+[\\w-]++\\s++Ports:\\p{XDigit}++\\s++SystemGUID:");

    /** Speeds that a cut can make of others. */
    private static final Set<String> PREFIXES = Set.of("5", "10", "FDR");

    private final Place place;
    private final TopologyDraft topology;
    private final Set<PortId> listed = new HashSet<>();
    private final Set<PortId> reached = new HashSet<>();
    private int lastLine;

    private LinkList(Place place) {
        this.place = place;
        this.topology = place.draft().topology();
    }

    private static boolean startsAt(String line, Place place) {
        return START.matcher(line).lookingAt();
    }

    @Override
    public boolean read(String text) {
        Matcher line = LINE.matcher(text);
        if (!line.matches()) {
            if (START.matcher(text).lookingAt()) {
                throw new IllegalArgumentException("the line is damaged or cut, so its cable is left out");
            }
            return false;
        }
        lastLine = place.line();
        PortId near = readEnd(line, 0);
        PortId far = readEnd(line, GROUPS_OF_END);
        LinkState state = LinkState.named(line.group("state")).orElse(null);
        if (state == LinkState.DOWN) {
            topology.state(near, state);
            place.warn("the link at " + near + " is down and is left out");
            return true;
        }
        if (state != null) {
            topology.state(near, state);
        }
        LinkRate rate = new LinkRate(LinkRate.parse(line.group("width")).lanes(), speed(line.group("speed")));
        if (!rate.isKnown() && !listed.contains(far)) {
            place.warn("the cable at " + near + " has no known width and speed, so its capacity is unknown");
        }
        topology.cable(new Cable(near, far, rate), place::warn);
        listed.add(near);
        reached.add(far);
        return true;
    }

    private @Nullable LinkSpeed speed(String text) {
        return place.mayBeCut() && PREFIXES.contains(text)
                ? null
                : LinkSpeed.listedAs(text).orElse(null);
    }

    private PortId readEnd(Matcher line, int offset) {
        NodeKind kind = NodeKinds.of(line.group(offset + 1));
        PortId id = new PortId(Guid.parse(line.group(offset + 4)), hex(line.group(offset + 9)));
        Lid lid = Lid.ifUnicast(hex(line.group(offset + 8)));
        Port port = Port.addressed(kind == NodeKind.SWITCH ? 0 : id.port(), Guid.parse(line.group(offset + 5)), lid);
        topology.node(id.guid())
                .kind(kind, place::warn)
                .portCount(hex(line.group(offset + 2)))
                .systemGuid(Guid.parse(line.group(offset + 3)))
                .deviceId(hex(line.group(offset + 6)))
                .name(line.group(offset + 7))
                .port(port, place::warn);
        return id;
    }

    @Override
    public void close() {
        boolean listsBothEnds = reached.removeAll(listed);
        if (listsBothEnds && !reached.isEmpty()) {
            place.warnAt(
                    lastLine,
                    "the list seems cut: " + reached.size()
                            + " cables are listed from one end only, such as the one to "
                            + Collections.min(reached));
        }
    }

    private static int hex(String digits) {
        return Integer.parseInt(digits, 16);
    }
}

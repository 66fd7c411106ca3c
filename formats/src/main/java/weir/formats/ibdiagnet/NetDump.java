package weir.formats.ibdiagnet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Topology;
import weir.formats.draft.Draft;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code ibdiagnet2.net_dump}: for each switch, a line for each port with its rate and its neighbour. */
final class NetDump implements TextFormat.Section {
    private static final Pattern SWITCH = Pattern.compile(
            "\\s*+(?:Switch\\s++)?\"(.*)\",[^\",]*+,\\s*+(0x\\p{XDigit}{1,16}),\\s*+LID\\s++(\\d{1,5})");
    private static final Pattern HEADER = Pattern.compile("(?i)\\s*+#\\s*+:.*Neighbor Guid.*");
    private static final Pattern PORT = Pattern.compile("\\s*+[\\w/.-]++\\s*+:.*:.*|\\s*+[\\w/.-]++\\s++:.*");

    private final Place place;
    private final ListedSwitches switches;
    private @Nullable Guid guid;
    private @Nullable Columns columns;

    private NetDump(Place place, List<ListedSwitches> listings) {
        this.place = place;
        this.switches = new ListedSwitches(place);
        listings.add(switches);
    }

    static TextFormat format() {
        List<ListedSwitches> listings = new ArrayList<>();
        return new LineFormat(
                "ibdiagnet net_dump",
                NetDump::startsAt,
                place -> new NetDump(place, listings),
                draft -> addCables(listings, draft));
    }

    private static void addCables(List<ListedSwitches> listings, Draft draft) {
        if (!listings.isEmpty()) {
            Topology known = draft.topology().build();
            listings.forEach(listing -> listing.addCables(known));
        }
    }

    private static boolean startsAt(String line, Place place) {
        return SWITCH.matcher(line).matches();
    }

    @Override
    public boolean read(String line) {
        Matcher named = SWITCH.matcher(line);
        if (named.matches()) {
            guid = null;
            if (place.mayBeCut()) {
                return false;
            }
            guid = Guid.parse(named.group(2));
            switches.addSwitch(guid, named.group(1), Lid.ifUnicast(Integer.parseInt(named.group(3))));
        } else if (HEADER.matcher(line).matches()) {
            columns = columns(line);
        } else if (guid != null && columns != null && PORT.matcher(line).matches()) {
            readPort(guid, row(columns, line));
        } else {
            if (line.stripLeading().startsWith("\"")) {
                // The ports below a damaged switch line are not the last switch's.
                guid = null;
            }
            return false;
        }
        return true;
    }

    static Columns columns(String header) {
        return new Columns(header.replace("#", "Number").replace(':', ','));
    }

    /** The description comes last, and may hold colons. */
    static IbdiagnetRow row(Columns columns, String line) {
        List<String> cells = Arrays.stream(line.split(":", columns.keys().size()))
                .map(String::strip)
                .toList();
        if (cells.size() < columns.keys().size()) {
            throw new IllegalArgumentException("the port's line is damaged or cut");
        }
        return new IbdiagnetRow(columns, cells);
    }

    private void readPort(Guid own, IbdiagnetRow row) {
        PortId port = new PortId(own, row.code("ibnumber", "number"));
        if (port.port() == 0) {
            throw new IllegalArgumentException("the port has no number");
        }
        switches.addPort(port, row.cell("number"));
        LinkState.named(row.cell("sta"))
                .ifPresent(state -> place.draft().topology().state(port, state));
        Guid neighbour = row.optionalGuid("neighborguid");
        if (neighbour != null) {
            String name = row.cell("neighbordescription");
            boolean quoted = name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
            if (!quoted && place.mayBeCut()) {
                throw new IllegalArgumentException("the port's line is cut");
            }
            switches.addNeighbour(new ListedSwitches.Neighbour(
                    port,
                    Rates.ofText(row.cell("lwa"), row.cell("lsa")),
                    neighbour,
                    row.cell("nnumber"),
                    Lid.ifUnicast(row.code("nlid")),
                    quoted ? name.substring(1, name.length() - 1) : name,
                    place.line()));
        }
    }
}

package weir.formats.ibdiagnet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code ibdiagnet2.far}. Each switch lists its groups of ports, then for each LID a static port, a state and a
 * group. A LID in state {@code Static} uses no group. A group's subgroups are joined, since the switch may use any.
 */
final class AdaptiveTables implements TextFormat.Section {
    static final TextFormat FORMAT = new LineFormat("ibdiagnet far", AdaptiveTables::startsAt, AdaptiveTables::new);

    private static final String GROUPS = "Groups Definition:";
    private static final String ROUTES = "LFT Definition:";
    private static final Pattern VERSION = Pattern.compile("\\s*+File version:\\s*+\\d++");
    private static final Pattern SWITCH =
            Pattern.compile("\\s*+(?:\\w++:\\s*+)?Switch\\s++(0x\\p{XDigit}{1,16})\\b(.*)");
    private static final Pattern SETTINGS = Pattern.compile("[\\s,]*+\\w[\\w ]*+[:=][\\w\\s:=,()/.-]*+");
    private static final Pattern ROUTE_COLUMNS = Pattern.compile("(?i)LID\\s++Static Port\\s++Lid State\\s++Group");
    private static final Pattern GROUP_COLUMNS = Pattern.compile("(?i)Group(\\s++Sub ?Group)?(\\s++WHBF)?\\s++Ports");
    private static final Pattern ROUTE =
            Pattern.compile("0x(\\p{XDigit}{1,4})\\s++(\\d{1,3})\\s++([A-Za-z]++)(?:\\s++(\\d{1,5}))?");
    private static final Pattern GAP = Pattern.compile("[\\s,]++");

    private final Place place;
    private final TableSeries series;
    private final Map<Integer, List<Integer>> groups = new HashMap<>();
    private boolean inSettings;

    /** How many numbers stand before a group's ports; 0 outside the groups. */
    private int leadingColumns;

    private AdaptiveTables(Place place) {
        this.place = place;
        this.series = new TableSeries(place);
    }

    /** Other tools also print {@code Switch} and a GUID, so that line alone starts only a file named for this kind. */
    private static boolean startsAt(String line, Place place) {
        String name = place.file().baseName();
        return VERSION.matcher(line).matches()
                || ((name.contains(".far") || name.endsWith(".ar"))
                        && SWITCH.matcher(line).matches());
    }

    @Override
    public boolean read(String line) {
        String text = line.stripLeading();
        Matcher route = ROUTE.matcher(text);
        if (route.matches()) {
            readRoute(route);
        } else if (leadingColumns > 0 && !text.isEmpty() && Character.isDigit(text.charAt(0))) {
            readGroup(text);
        } else {
            return readHeading(text);
        }
        return true;
    }

    private boolean readHeading(String text) {
        Matcher named = SWITCH.matcher(text);
        Matcher columns = GROUP_COLUMNS.matcher(text);
        if (named.matches() && !text.contains("dump_ucast_routes") && !place.mayBeCut()) {
            series.begin(Guid.parse(named.group(1)));
            inSettings = true;
            leadingColumns = 0;
            groups.clear();
        } else if (text.equalsIgnoreCase(GROUPS) || text.equalsIgnoreCase(ROUTES)) {
            inSettings = false;
            leadingColumns = 0;
        } else if (columns.matches()) {
            leadingColumns = 1 + (columns.group(1) == null ? 0 : 1) + (columns.group(2) == null ? 0 : 1);
        } else {
            return series.readPrivateTable(text)
                    || VERSION.matcher(text).matches()
                    || ROUTE_COLUMNS.matcher(text).matches()
                    || (inSettings && SETTINGS.matcher(text).matches());
        }
        return true;
    }

    private void readGroup(String text) {
        int[] numbers = GAP.splitAsStream(text).mapToInt(Integer::parseInt).toArray();
        Set<Integer> ports = new TreeSet<>(groups.getOrDefault(numbers[0], List.of()));
        for (int at = leadingColumns; at < numbers.length; at++) {
            if (numbers[at] < 0 || numbers[at] > PortId.MAX_PORT) {
                throw new IllegalArgumentException("a switch has no port " + numbers[at]);
            }
            ports.add(numbers[at]);
        }
        groups.put(numbers[0], List.copyOf(ports));
    }

    private void readRoute(Matcher route) {
        boolean isStatic = route.group(3).equalsIgnoreCase("Static");
        if (!isStatic && (route.group(4) == null || place.mayBeCut())) {
            throw new IllegalArgumentException("the entry's group is missing or may have lost digits");
        }
        List<Integer> group = isStatic ? List.of() : groups.get(Integer.parseInt(route.group(4)));
        series.route(
                Integer.parseInt(route.group(1), 16),
                Integer.parseInt(route.group(2)),
                group == null ? List.of() : group);
        if (group == null) {
            place.warn("group " + route.group(4) + " is not defined; only the static port is kept");
        }
    }

    @Override
    public void close() {
        series.close();
    }
}

package weir.formats.ibdiagnet;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.formats.reader.Place;

/**
 * The tables of one file, switch after switch. They have no closing line, so a cut shows only in that the last one
 * ends at a lower LID than the one before it. A LID that is not listed stays unknown.
 */
final class TableSeries {
    private static final Pattern PRIVATE_TABLE = Pattern.compile("PLFT_NUM:\\s*+(\\d{1,3}).*");

    private final Place place;
    private ForwardingTable.Builder table = new ForwardingTable.Builder();
    private @Nullable Guid guid;
    private int headerLine;
    private int highestLid;
    private int highestBefore;
    private boolean isFirstPrivateTable = true;
    private boolean warnedOfPrivateTables;

    TableSeries(Place place) {
        this.place = place;
    }

    /** @param next null if its line is damaged; its entries are then left out */
    void begin(@Nullable Guid next) {
        flush();
        guid = next;
        headerLine = place.line();
        highestBefore = highestLid;
        highestLid = 0;
        isFirstPrivateTable = true;
        table = new ForwardingTable.Builder();
    }

    /** A switch may choose among several tables by a packet's input port, as in Dragonfly+. */
    boolean readPrivateTable(String line) {
        Matcher heading = PRIVATE_TABLE.matcher(line);
        if (!heading.matches()) {
            return false;
        }
        isFirstPrivateTable = Integer.parseInt(heading.group(1)) == 0;
        if (!isFirstPrivateTable && !warnedOfPrivateTables) {
            warnedOfPrivateTables = true;
            place.warn("switches have several private tables (PLFT); only table 0 of each is read");
        }
        return true;
    }

    void route(int lid, int port, List<Integer> group) {
        if (lid == 0 || !isFirstPrivateTable || guid == null) {
            return;
        }
        if (table.port(lid) != ForwardingTable.UNKNOWN) {
            Guid own = guid;
            begin(null);
            throw new IllegalArgumentException(
                    "LID " + lid + " repeats in the table of switch " + own + "; the rest of it is left out");
        }
        table.route(lid, port);
        if (!group.isEmpty()) {
            table.group(lid, group);
        }
        highestLid = Math.max(highestLid, lid);
    }

    void close() {
        if (guid != null && (highestLid == 0 || highestLid < highestBefore)) {
            place.warn("the table of switch " + guid + " stops early; its routes above LID " + highestLid
                    + " are unknown");
        }
        flush();
    }

    private void flush() {
        if (guid != null && highestLid > 0) {
            place.draft().tables().add(guid, table.build(), message -> place.warnAt(headerLine, message));
        }
    }
}

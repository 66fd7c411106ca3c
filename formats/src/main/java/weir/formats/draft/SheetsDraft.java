package weir.formats.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weir.fabric.Guid;
import weir.fabric.demand.MessageTrace;
import weir.fabric.demand.NamedDemand;
import weir.fabric.demand.Roles;
import weir.fabric.plan.CablingPlan;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedEnd;
import weir.formats.Sheets;
import weir.formats.UnusableInputException;
import weir.formats.input.WarningLog;

/** The rows of spreadsheets read so far. A row that contradicts an earlier one is an IllegalArgumentException. */
public final class SheetsDraft {
    private static final int MOST_ROWS = 10_000_000;

    private final List<Roles.Rule> rules = new ArrayList<>();
    private final NamedDemand.Builder demand = new NamedDemand.Builder();
    private final Map<Guid, String> hosts = new HashMap<>();
    private final List<PlannedCable> cables = new ArrayList<>();
    private final Map<String, PlannedEnd> peers = new HashMap<>();
    private final MessageTrace.Builder messages = new MessageTrace.Builder();
    private int rows;
    private final Room room;

    SheetsDraft(Room room) {
        this.room = room;
    }

    /** Bounds the memory that a small compressed file can claim. */
    public void countRow(String file) {
        room.take(Room.Item.ROW);
        if (++rows > MOST_ROWS) {
            throw UnusableInputException.pastLimit(file + ": past the limit of " + MOST_ROWS + " rows in sheets");
        }
    }

    public void add(Roles.Rule rule) {
        rules.add(rule);
    }

    public NamedDemand.Builder demand() {
        return demand;
    }

    public MessageTrace.Builder messages() {
        return messages;
    }

    public void host(Guid guid, String host) {
        String earlier = hosts.putIfAbsent(guid, host);
        if (earlier != null && !earlier.equalsIgnoreCase(host)) {
            throw new IllegalArgumentException(guid + " already belongs to " + WarningLog.quote(earlier));
        }
    }

    /** A cable that is listed again, from either end, counts once. */
    public void add(PlannedCable cable) {
        String a = key(cable.a());
        String b = key(cable.b());
        if (a.equals(b)) {
            throw new IllegalArgumentException("both ends are the same port");
        }
        PlannedEnd peerOfA = peers.get(a);
        PlannedEnd taken = peerOfA != null ? peerOfA : peers.get(b);
        if (taken == null) {
            peers.put(a, cable.b());
            peers.put(b, cable.a());
            cables.add(cable);
        } else if (!key(taken).equals(b)) {
            throw new IllegalArgumentException(
                    (peerOfA != null ? cable.a() : cable.b()) + " already has a cable to " + taken);
        }
    }

    private static String key(PlannedEnd end) {
        return ((end.guid() != null ? end.guid() : end.name()) + "\n" + end.port()).toLowerCase(Locale.ROOT);
    }

    public Sheets build() {
        return new Sheets(new Roles(rules), demand.build(), hosts, new CablingPlan(cables), messages.build());
    }
}

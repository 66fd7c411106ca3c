package weir.fabric.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Lid;

/**
 * One switch's routes. Immutable. Each LID has a static port, and under adaptive routing may have a group of ports as
 * well. LIDs are plain numbers here, since a large fabric has tens of millions of entries.
 */
public final class ForwardingTable {
    /** The switch drops packets for this LID. */
    public static final int NO_ROUTE = 255;

    /** The dump did not cover this LID, which is not the same as a missing route. */
    public static final int UNKNOWN = -1;

    /** A table is read and loaded in blocks of so many entries. */
    public static final int LIDS_PER_BLOCK = 64;

    /** Stands for the table of a switch that has none. */
    public static final ForwardingTable UNREAD = new Builder().build();

    private final short[] ports;
    /** For each LID up to the last that has a group, that group's place in {@link #groups} from 1, or 0 for none. */
    private final char[] groupNumbers;
    /** Each once, in the order of their first LIDs, so that equal tables hold equal lists. */
    private final List<List<Integer>> groups;

    private ForwardingTable(short[] ports, char[] groupNumbers, List<List<Integer>> groups) {
        this.ports = ports;
        this.groupNumbers = groupNumbers;
        this.groups = groups;
    }

    /** The static port for this LID (0 is the switch itself), {@link #NO_ROUTE} or {@link #UNKNOWN}. */
    public int port(int lid) {
        return lid < ports.length ? ports[lid] : UNKNOWN;
    }

    /** The ports that adaptive routing may choose for this LID, or none if the table has no group for it. */
    public List<Integer> group(int lid) {
        return isGrouped(lid) ? groups.get(groupNumbers[lid] - 1) : List.of();
    }

    public boolean hasGroups() {
        return !groups.isEmpty();
    }

    /** The LIDs that have an adaptive group, rising. */
    public IntStream groupedLids() {
        return IntStream.range(0, groupNumbers.length).filter(this::isGrouped);
    }

    private boolean isGrouped(int lid) {
        return lid < groupNumbers.length && groupNumbers[lid] != 0;
    }

    /** One more than the highest LID whose static port is known. */
    public int lidLimit() {
        return ports.length;
    }

    /** How many LIDs have a static route. */
    public int entryCount() {
        int count = 0;
        for (short port : ports) {
            count += port != UNKNOWN && port != NO_ROUTE ? 1 : 0;
        }
        return count;
    }

    public Builder toBuilder() {
        Builder builder = new Builder();
        builder.ports = ports.clone();
        groupedLids().forEach(lid -> builder.group(lid, group(lid)));
        return builder;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForwardingTable that
                && Arrays.equals(ports, that.ports)
                && Arrays.equals(groupNumbers, that.groupNumbers)
                && groups.equals(that.groups);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ports) + groups.hashCode();
    }

    /** Starts with every LID unknown. */
    public static final class Builder {
        private short[] ports = new short[0];
        private final List<@Nullable List<Integer>> groupsByLid = new ArrayList<>();

        /** Sets the static port of a LID, or {@link #NO_ROUTE}. */
        public Builder route(int lid, int port) {
            if (!Lid.isUnicast(lid) || port < 0 || port > NO_ROUTE) {
                throw new IllegalArgumentException("no table can send LID " + lid + " to port " + port);
            }
            if (lid >= ports.length) {
                int known = ports.length;
                ports = Arrays.copyOf(ports, Math.max(lid + 1, 2 * known));
                Arrays.fill(ports, known, ports.length, (short) UNKNOWN);
            }
            ports[lid] = (short) port;
            return this;
        }

        /** Makes a LID's static port unknown again. */
        public Builder forget(int lid) {
            if (lid < ports.length) {
                ports[lid] = UNKNOWN;
            }
            return this;
        }

        /** Sets the adaptive group of a LID. Pass the same unmodifiable list for LIDs that share a group. */
        public Builder group(int lid, List<Integer> group) {
            if (!Lid.isUnicast(lid)) {
                throw new IllegalArgumentException("no table can have a group for LID " + lid);
            }
            while (groupsByLid.size() <= lid) {
                groupsByLid.add(null);
            }
            groupsByLid.set(lid, List.copyOf(group));
            return this;
        }

        public int port(int lid) {
            return lid < ports.length ? ports[lid] : UNKNOWN;
        }

        public ForwardingTable build() {
            int limit = ports.length;
            while (limit > 0 && ports[limit - 1] == UNKNOWN) {
                limit--;
            }
            char[] groupNumbers = new char[groupsByLid.size()];
            Map<List<Integer>, Integer> numbers = new LinkedHashMap<>();
            for (int lid = 1; lid < groupNumbers.length; lid++) {
                List<Integer> group = groupsByLid.get(lid);
                if (group != null) {
                    groupNumbers[lid] = group.equals(groupsByLid.get(lid - 1))
                            ? groupNumbers[lid - 1]
                            : (char) (int) numbers.computeIfAbsent(group, first -> numbers.size() + 1);
                }
            }
            return new ForwardingTable(Arrays.copyOf(ports, limit), groupNumbers, List.copyOf(numbers.keySet()));
        }
    }
}

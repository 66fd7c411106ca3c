package weir.simulator.flow;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/**
 * The registers of every cabled port: traffic and wait in 64 bits, errors at their basic width. What one end of a cable
 * has sent, the other has received. Fractions of a count are carried over, so short steps lose nothing.
 */
final class SimulatedCounters {
    /** A PortXmitWait tick on Quantum switches. */
    static final int WAIT_BYTES = 8;

    /** A full 4,096-byte payload with its headers and checksum. */
    private static final double PACKET_BYTES = 4_120;
    /** The share of symbol errors that spoil a packet. */
    private static final double SPOILED_SHARE = 0.25;
    /** The packets that are queued at a port when its link goes down. */
    private static final double DISCARDS_PER_FLAP = 40;

    /** A receiver limits how often it notifies a sender. */
    private static final double MARKS_PER_NOTIFICATION = 8;

    /** A counter that is listed and never moves reads as a true zero, so only what the model knows is listed. */
    private static final Set<Counter.Kind> KEPT =
            EnumSet.of(Counter.Kind.TRAFFIC, Counter.Kind.ERROR, Counter.Kind.TRANSPORT, Counter.Kind.NOTIFICATION);

    private final Topology topology;
    private final Map<Counter, Tally> tallies = new EnumMap<>(Counter.class);
    private final Map<Integer, CableFault> faults = new TreeMap<>();

    SimulatedCounters(Topology topology) {
        this.topology = topology;
        for (Counter counter : Counter.values()) {
            if (KEPT.contains(counter.kind()) || counter == Counter.MARKED_PACKETS) {
                Register register = counter.kind() == Counter.Kind.TRAFFIC ? counter.extended() : counter.basic();
                tallies.put(counter, new Tally(register, topology.linkCount()));
            }
        }
    }

    void fail(int link, CableFault fault) {
        faults.put(link, fault);
    }

    /** Counts this many seconds that went like the given ones. */
    void count(Truth truth, double seconds) {
        for (int link = 0; link < topology.linkCount(); link++) {
            double linkBytes = topology.gbps(link) * 1e9 / Byte.SIZE * seconds;
            double bytes = truth.utilization(link) * linkBytes;
            add(Counter.XMIT_DATA, link, bytes / Counter.BYTES_PER_DATA_WORD);
            add(Counter.RCV_DATA, topology.reverse(link), bytes / Counter.BYTES_PER_DATA_WORD);
            add(Counter.XMIT_PACKETS, link, bytes / PACKET_BYTES);
            add(Counter.RCV_PACKETS, topology.reverse(link), bytes / PACKET_BYTES);
            add(Counter.XMIT_WAIT, link, truth.stall(link) * linkBytes / WAIT_BYTES);
            add(Counter.MARKED_PACKETS, link, truth.marked(link) * bytes / PACKET_BYTES);
            double marked = truth.markedOnTheWay(link) * bytes / PACKET_BYTES;
            if (topology.isSwitch(topology.source(link))) {
                add(Counter.RCV_MARKED_PACKETS, topology.reverse(link), marked);
                add(Counter.NOTIFICATIONS_SENT, topology.reverse(link), marked / MARKS_PER_NOTIFICATION);
            } else {
                add(Counter.NOTIFICATIONS_HANDLED, link, marked / MARKS_PER_NOTIFICATION);
            }
        }
        faults.forEach((link, fault) -> {
            long symbols = add(Counter.SYMBOL_ERRORS, link, fault.symbolErrorsPerSecond() * seconds);
            add(Counter.RCV_ERRORS, link, (double) symbols * SPOILED_SHARE);
            for (int end : new int[] {link, topology.reverse(link)}) {
                long flaps = add(Counter.LINK_DOWNED, end, fault.flapsPerSecond() * seconds);
                add(Counter.XMIT_DISCARDS, end, (double) flaps * DISCARDS_PER_FLAP);
            }
        });
    }

    Readings read(ReadTime time, CongestionControl control) {
        Readings.Builder readings = new Readings.Builder(topology.linkCount());
        for (int link = 0; link < topology.linkCount(); link++) {
            int row = readings.add(topology.portId(link), time);
            readings.waitBytes(row, WAIT_BYTES);
            boolean onSwitch = topology.isSwitch(topology.source(link));
            for (Tally tally : tallies.values()) {
                if (isShown(tally.register.counter(), onSwitch, control)) {
                    readings.set(row, tally.register, tally.counts[link]);
                }
            }
        }
        return readings.build();
    }

    private static boolean isShown(Counter counter, boolean onSwitch, CongestionControl control) {
        return switch (counter.kind()) {
            case CONGESTION -> onSwitch && control == CongestionControl.COUNTED;
            case NOTIFICATION ->
                !onSwitch && (control == CongestionControl.COUNTED || control == CongestionControl.COUNTED_BY_HOSTS);
            default -> true;
        };
    }

    private long add(Counter counter, int link, double amount) {
        return Objects.requireNonNull(tallies.get(counter)).add(link, amount);
    }

    /** One register on every port. It stops at its maximum. */
    private static final class Tally {
        private final Register register;
        private final long[] counts;
        private final double[] fractions;

        Tally(Register register, int links) {
            this.register = register;
            counts = new long[links];
            fractions = new double[links];
        }

        /** Returns the whole counts that the amount completed. */
        long add(int link, double amount) {
            double due = fractions[link] + amount;
            long whole = (long) due;
            fractions[link] = due % 1;
            long room = (-1L >>> (Long.SIZE - register.bits())) - counts[link];
            counts[link] += Long.compareUnsigned(whole, room) < 0 ? whole : room;
            return whole;
        }
    }
}

package weir.fabric.demand;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/**
 * Messages between named ends, in the order of their times. Immutable. Each name is kept once, and a message takes 24
 * bytes.
 */
public final class MessageTrace {
    public static final MessageTrace NONE = new Builder().build();

    public static final long MAX_BYTES = 1L << 40;

    private final List<String> ends;
    private final long[] nanos;
    private final int[] sources;
    private final int[] destinations;
    private final long[] bytes;

    private MessageTrace(Builder from, int[] order) {
        ends = List.copyOf(from.ends.keySet());
        nanos = Arrays.stream(order).mapToLong(row -> from.nanos[row]).toArray();
        sources = Arrays.stream(order).map(row -> from.sources[row]).toArray();
        destinations = Arrays.stream(order).map(row -> from.destinations[row]).toArray();
        bytes = Arrays.stream(order).mapToLong(row -> from.bytes[row]).toArray();
    }

    public int size() {
        return nanos.length;
    }

    /** Numbers, names or GUIDs, as they were written. */
    public List<String> ends() {
        return ends;
    }

    /** The time of the first message, on the trace's own clock. */
    public long startNanos() {
        return size() == 0 ? 0 : nanos[0];
    }

    /** From the first message to the last. */
    public long spanNanos() {
        return size() == 0 ? 0 : offsetNanos(size() - 1);
    }

    /** How long after the first message this one is sent. */
    public long offsetNanos(int message) {
        return nanos[message] - nanos[0];
    }

    /** An index into {@link #ends}. */
    public int source(int message) {
        return sources[message];
    }

    /** An index into {@link #ends}. */
    public int destination(int message) {
        return destinations[message];
    }

    public long bytes(int message) {
        return bytes[message];
    }

    /**
     * For each of the {@link #ends}, the links that leave it, in the order of rails.
     *
     * @throws IllegalArgumentException naming the ends that are unknown, ambiguous or without a cable
     */
    public int[][] linksOfEnds(Topology topology, Hosts hosts) {
        return new Endpoints(topology, hosts).linksOfAll(ends, "the messages do not fit the topology");
    }

    /** Collects messages in any order. Those of one time keep theirs. */
    public static final class Builder {
        private final Map<String, Integer> ends = new LinkedHashMap<>();
        private long[] nanos = new long[16];
        private int[] sources = new int[16];
        private int[] destinations = new int[16];
        private long[] bytes = new long[16];
        private int size;

        public Builder add(long atNanos, String source, String destination, long messageBytes) {
            if (atNanos < 0) {
                throw new IllegalArgumentException("a time cannot be negative");
            }
            if (messageBytes < 0 || messageBytes > MAX_BYTES) {
                throw new IllegalArgumentException("a message has 0 bytes to 1 TiB, not " + messageBytes + " bytes");
            }
            if (size == nanos.length) {
                nanos = Arrays.copyOf(nanos, 2 * size);
                sources = Arrays.copyOf(sources, 2 * size);
                destinations = Arrays.copyOf(destinations, 2 * size);
                bytes = Arrays.copyOf(bytes, 2 * size);
            }
            nanos[size] = atNanos;
            sources[size] = ends.computeIfAbsent(source, name -> ends.size());
            destinations[size] = ends.computeIfAbsent(destination, name -> ends.size());
            bytes[size++] = messageBytes;
            return this;
        }

        public MessageTrace build() {
            IntStream rows = IntStream.range(0, size);
            boolean inOrder = IntStream.range(1, size).allMatch(row -> nanos[row - 1] <= nanos[row]);
            return new MessageTrace(
                    this,
                    inOrder
                            ? rows.toArray()
                            : rows.boxed()
                                    .sorted(Comparator.comparingLong(row -> nanos[row]))
                                    .mapToInt(Integer::intValue)
                                    .toArray());
        }
    }
}

package weir.formats.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.sweep.Slot;
import weir.formats.envelope.wire.Wire;

/** Writes a traffic matrix as its pairs that are not zero, and adds up the matrices of a trace. */
final class TrafficCodec {
    /** Keeps a message under 4 MiB. */
    private static final int PAIRS_PER_MESSAGE = 1 << 18;

    private List<Long> switches = List.of();
    private long[] sum = {};
    private @Nullable Slot span;

    static List<Wire.Traffic> write(SwitchTraffic traffic) {
        int size = traffic.switches().size();
        Wire.Traffic empty = Wire.Traffic.newBuilder()
                .setSpan(Wire.Slot.newBuilder()
                        .setStartNanos(traffic.span().startNanos())
                        .setLengthNanos(traffic.span().lengthNanos()))
                .addAllSwitches(traffic.switches().stream().map(Guid::value).toList())
                .build();
        List<Wire.Traffic> parts = new ArrayList<>();
        Wire.Traffic.Builder part = empty.toBuilder();
        long before = 0;
        for (int pair = 0; pair < size * size; pair++) {
            long bytes = traffic.bytes(pair / size, pair % size);
            if (bytes == 0) {
                continue;
            }
            if (part.getBytesCount() == PAIRS_PER_MESSAGE) {
                parts.add(part.build());
                part = empty.toBuilder();
                before = 0;
            }
            part.addPairSteps(pair - before).addBytes(bytes);
            before = pair;
        }
        parts.add(part.build());
        return parts;
    }

    /** @throws IllegalArgumentException if the part does not fit those before it */
    void add(Wire.Traffic part) {
        Slot added = new Slot(part.getSpan().getStartNanos(), part.getSpan().getLengthNanos());
        if (span == null && part.getSwitchesCount() <= SwitchTraffic.MAX_SWITCHES) {
            switches = part.getSwitchesList();
            sum = new long[switches.size() * switches.size()];
        }
        if (!part.getSwitchesList().equals(switches) || part.getPairStepsCount() != part.getBytesCount()) {
            throw new IllegalArgumentException("a traffic matrix does not fit its switches");
        }
        long pair = 0;
        for (int entry = 0; entry < part.getBytesCount(); entry++) {
            pair += part.getPairSteps(entry);
            if (pair < 0 || pair >= sum.length || part.getBytes(entry) < 0) {
                throw new IllegalArgumentException("a traffic matrix has an impossible entry");
            }
            sum[(int) pair] += part.getBytes(entry);
        }
        span = span == null ? added : new Slot(span.startNanos(), added.endNanos() - span.startNanos());
    }

    Optional<SwitchTraffic> total() {
        return Optional.ofNullable(span)
                .map(all -> new SwitchTraffic(switches.stream().map(Guid::new).toList(), all, sum));
    }
}

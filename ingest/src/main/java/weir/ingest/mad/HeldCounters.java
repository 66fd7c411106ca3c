package weir.ingest.mad;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Register;

/** One agent's replies, held until it is known who gave them. */
final class HeldCounters {
    private final AgentCache known;
    private final @Nullable ByteBuffer[] basic;
    private final @Nullable ByteBuffer[] extended;
    private final @Nullable ReadTime[] times;
    private final Map<Integer, Long> receivedWithoutCable = new HashMap<>();
    private final Map<Integer, Map<Register, Long>> congestion = new HashMap<>();
    private boolean askedCongestion;

    HeldCounters(AgentCache known) {
        this.known = known;
        basic = new ByteBuffer[known.ports.length];
        extended = new ByteBuffer[known.ports.length];
        times = new ReadTime[known.ports.length];
    }

    void hold(Get get, ByteBuffer reply, ReadTime time) {
        int index = Arrays.binarySearch(known.ports, get.port());
        if (index < 0) {
            receivedWithoutCable.put(get.port(), CounterLayout.receivedPackets(get.attribute(), reply));
            return;
        }
        byte[] copy = new byte[MadOffsets.BYTES];
        reply.get(0, copy);
        boolean wide = get.attribute() == Attribute.PORT_COUNTERS_EXTENDED;
        (wide ? extended : basic)[index] = ByteBuffer.wrap(copy);
        // The row has the time of the reply that gave its data counters.
        if (wide || times[index] == null) {
            times[index] = time;
        }
    }

    /** @param reply null if there was none */
    void holdCongestion(Get get, @Nullable ByteBuffer reply) {
        askedCongestion = true;
        if (reply != null) {
            congestion.put(get.port(), CounterLayout.congestion(get.attribute(), reply));
        }
    }

    /** Adds the ports to the sweep, and names those that lack a reply. */
    void release(Capabilities offered, boolean askedBasic, String failure, SweepReplies harvest) {
        Guid guid = known.agent.node().guid();
        receivedWithoutCable.forEach(
                (port, packets) -> harvest.changed |= harvest.links.cameUp(new PortId(guid, port), packets));
        Map<Integer, Map<Register, Long>> marks =
                askedCongestion ? harvest.congestion.asked(known.agent, congestion) : Map.of();
        List<Integer> withoutBasic = new ArrayList<>();
        List<Integer> withoutExtended = new ArrayList<>();
        for (int index = 0; index < times.length; index++) {
            int port = known.ports[index];
            ByteBuffer narrow = basic[index];
            ByteBuffer wide = extended[index];
            ReadTime time = times[index];
            if (narrow == null && askedBasic) {
                withoutBasic.add(port);
            }
            if (wide == null && offered.hasExtended()) {
                withoutExtended.add(port);
            }
            if (time != null) {
                int row = harvest.readings.add(new PortId(guid, port), time);
                harvest.readings.waitBytes(row, harvest.ticks.waitBytes(known.agent, port));
                if (narrow != null) {
                    CounterLayout.readBasic(narrow, offered, harvest.readings, row);
                }
                if (wide != null) {
                    CounterLayout.readExtended(wide, offered, harvest.readings, row);
                }
                marks.getOrDefault(port, Map.of())
                        .forEach((register, value) -> harvest.readings.set(row, register, value));
            }
        }
        if (!withoutBasic.isEmpty()) {
            harvest.problems.add(known.agent.gaveNo("basic counters", withoutBasic, failure));
        } else if (askedBasic) {
            known.errorsRead(harvest.slot);
        }
        if (!withoutExtended.isEmpty()) {
            harvest.problems.add(known.agent.gaveNo("64-bit counters", withoutExtended, failure));
        }
    }
}

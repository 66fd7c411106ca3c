package weir.ingest.mad;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;
import weir.ingest.tools.ManagementKey;

/** A fabric of current chips, for what ibsim cannot do: Ticks, 64-bit wait, redirects, and late or lost replies. */
final class ScriptedMadPort implements MadPort {
    record Sent(Get get, Address to) {}

    enum Fate {
        ANSWER,
        TIME_OUT,
        /** Neither a reply nor the kernel's word. */
        VANISH,
        /** A time-out, and then a reply with wrong values. */
        LATE,
        REDIRECT
    }

    static final int SWITCH_IB = 0xCB20;
    static final int REDIRECTED_QUEUE_PAIR = 77;

    private record Arrived(Arrival arrival, ByteBuffer packet, int lid) {}

    final List<Sent> sent = new ArrayList<>();
    Function<Sent, Fate> fate = request -> Fate.ANSWER;
    Set<Guid> managers = Set.of();
    int mask2 = 0x2;
    int congestion;
    int mostInFlight;
    long mostToOneNode;

    private final Topology topology;
    private final Deque<Arrived> arrivals = new ArrayDeque<>();
    private ByteBuffer packet = ByteBuffer.allocate(0);

    ScriptedMadPort(Topology topology) {
        this.topology = topology;
    }

    static long waitOf(PortId port) {
        return port.guid().value() + port.port();
    }

    long count(Attribute attribute) {
        return sent.stream()
                .filter(request -> request.get().attribute() == attribute)
                .count();
    }

    @Override
    public void send(Get get, Address to, int transaction, int timeoutMillis) {
        Sent request = new Sent(get, to);
        sent.add(request);
        ByteBuffer echo = ByteBuffer.allocate(256);
        get.write(echo, transaction, ManagementKey.NONE);
        ByteBuffer reply = ByteBuffer.wrap(echo.array().clone()).put(3, (byte) 0x81);
        switch (fate.apply(request)) {
            case ANSWER -> arrive(Arrival.PACKET, answer(request, reply), to);
            case TIME_OUT -> arrive(Arrival.TIMED_OUT, echo, to);
            case VANISH -> {}
            case LATE -> {
                arrive(Arrival.TIMED_OUT, echo, to);
                arrive(Arrival.PACKET, reply, to);
            }
            case REDIRECT ->
                arrive(
                        Arrival.PACKET,
                        reply.putShort(4, (short) 2)
                                .putShort(64 + 28, (short) to.lid())
                                .putInt(64 + 32, REDIRECTED_QUEUE_PAIR),
                        to);
        }
    }

    @Override
    public Arrival receive(int waitMillis) {
        Arrived next = arrivals.poll();
        if (next == null) {
            return Arrival.NOTHING;
        }
        packet = next.packet();
        return next.arrival();
    }

    @Override
    public ByteBuffer packet() {
        return packet;
    }

    @Override
    public void close() {}

    private void arrive(Arrival arrival, ByteBuffer content, Address from) {
        arrivals.add(new Arrived(arrival, content, from.lid()));
        mostInFlight = Math.max(mostInFlight, arrivals.size());
        mostToOneNode = Math.max(
                mostToOneNode,
                arrivals.stream().filter(other -> other.lid() == from.lid()).count());
    }

    private ByteBuffer answer(Sent request, ByteBuffer reply) {
        Guid node = topology.owner(new Lid(request.to().lid())).orElseThrow().guid();
        int port = request.get().port();
        return switch (request.get().attribute()) {
            case NODE_INFO -> reply.putLong(64 + 12, node.value()).put(64 + 36, (byte) 1);
            case PORT_INFO -> reply.put(64 + 32, (byte) 4).putInt(64 + 20, managers.contains(node) ? 0x4A : 0x48);
            case CLASS_PORT_INFO -> reply.putShort(64 + 2, (short) 0x1200).putInt(64 + 4, mask2 << 5 | 18);
            case PORT_SAMPLES_CONTROL ->
                reply.put(64 + 1, (byte) 0)
                        .put(64 + 2, (byte) (topology.node(node).orElseThrow().deviceId() == SWITCH_IB ? 31 : 7));
            case PORT_COUNTERS -> reply.putShort(64 + 4, (short) 9);
            case PORT_COUNTERS_EXTENDED -> reply.putLong(64 + 168, waitOf(new PortId(node, port)));
            case PORT_XMIT_CON_CTRL -> reply.putInt(64 + 4, congestion);
            case PORT_RCV_CON_CTRL -> reply.putInt(64 + 4, 2 * congestion).putInt(64 + 8, 3 * congestion);
        };
    }
}

package weir.simulator.messages;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.simulator.flit.Engine;
import weir.simulator.flit.Packet;
import weir.simulator.flit.PacketSource;
import weir.simulator.flit.Tap;

/**
 * The hosts of one run, as in the LogP model: sending and receiving each take a processor for one message at a time,
 * and the adapter adds a delay. An adapter cuts messages into packets in the order of posting, but lets a control packet
 * go between two of them. A message is whole when all its packets have come, in whatever order.
 */
final class MessageLayer implements PacketSource {
    private final Cluster cluster;
    private final LinkPreset preset;
    private final Operation operation;
    private final long adapterCycles;
    private final Adapter[] adapters;
    private final Agenda agenda = new Agenda();
    private final Map<Integer, Crossing> underWay = new HashMap<>();
    private int nextTag;

    private record Message(int source, int destination, long bytes, Iterator<Leg> legs, LongConsumer onDone) {}

    MessageLayer(Cluster cluster, Operation operation) {
        this.cluster = cluster;
        this.operation = operation;
        preset = cluster.preset();
        // Never 0, so that what a delivery sets off lies in a later cycle.
        adapterCycles = Math.max(1, preset.cycles(preset.host().adapterNanos()));
        adapters = new Adapter[cluster.terminals()];
        Arrays.setAll(adapters, terminal -> new Adapter());
    }

    /** @param onDone is told the cycle in which the destination has the data */
    void post(long cycle, int source, int destination, long bytes, LongConsumer onDone) {
        Message message = new Message(
                source, destination, bytes, operation.legs(bytes, preset).iterator(), onDone);
        at(cycle, now -> goOn(message, now));
    }

    void at(long cycle, LongConsumer action) {
        agenda.at(cycle, action);
    }

    /** Runs until all that was posted is done, with all that this posts in turn. */
    void run(@Nullable Tap tap) {
        Engine engine =
                new Engine(cluster.shape().network(), cluster.routing(), cluster.model(), this, cluster.seed(), tap);
        do {
            agenda.runThrough(engine.now());
        } while (engine.stepOrLeap());
        engine.finishInterval();
    }

    private void goOn(Message message, long now) {
        if (!message.legs().hasNext()) {
            message.onDone().accept(now);
            return;
        }
        Crossing crossing = new Crossing(message, message.legs().next());
        Adapter sender = adapters[crossing.leg.runsBack() ? message.destination() : message.source()];
        long handedOver = now;
        if (crossing.leg.busiesSender()) {
            sender.sendingUntil = Math.max(now, sender.sendingUntil)
                    + preset.cycles(preset.host().sendNanos());
            handedOver = sender.sendingUntil;
        }
        at(handedOver + adapterCycles, ready -> {
            crossing.ready = ready;
            underWay.put(crossing.tag, crossing);
            (crossing.leg.carriesData() ? sender.data : sender.control).add(crossing);
        });
    }

    /** An idle adapter answers with the agenda's next cycle, so that the engine leaps no further. */
    @Override
    public long due(int terminal) {
        Crossing first = adapters[terminal].queue().peek();
        return first == null ? agenda.next() : first.ready;
    }

    @Override
    public void take(int terminal, Packet into) {
        Queue<Crossing> queue = adapters[terminal].queue();
        Crossing crossing = queue.element();
        int payload = (int) Math.min(crossing.unsentBytes, preset.framing().mtuBytes());
        into.set(crossing.receiver, preset.packetFlits(payload), crossing.tag);
        crossing.unsentBytes -= payload;
        if (crossing.unsentBytes == 0) {
            queue.remove();
        }
    }

    @Override
    public void delivered(Packet packet, long cycle) {
        Crossing crossing = Objects.requireNonNull(underWay.get(packet.tag()));
        if (--crossing.missingPackets > 0) {
            return;
        }
        underWay.remove(crossing.tag);
        long received = cycle + adapterCycles;
        if (crossing.leg.busiesReceiver()) {
            LinkPreset.Host host = preset.host();
            double copyNanos =
                    crossing.leg == Leg.EAGER_DATA ? (double) crossing.message.bytes() / host.copyBytesPerNano() : 0;
            Adapter receiver = adapters[crossing.receiver];
            receiver.receivingUntil =
                    Math.max(received, receiver.receivingUntil) + preset.cycles(host.receiveNanos() + copyNanos);
            received = receiver.receivingUntil;
        }
        at(received, now -> goOn(crossing.message, now));
    }

    private static final class Adapter {
        final Queue<Crossing> control = new ArrayDeque<>(1);
        final Queue<Crossing> data = new ArrayDeque<>(1);
        long sendingUntil;
        long receivingUntil;

        Queue<Crossing> queue() {
            return control.isEmpty() ? data : control;
        }
    }

    /** A leg of a message, on its way. */
    private final class Crossing {
        final int tag = nextTag++;
        final Message message;
        final Leg leg;
        final int receiver;
        long ready;
        long unsentBytes;
        long missingPackets;

        Crossing(Message message, Leg leg) {
            this.message = message;
            this.leg = leg;
            receiver = leg.runsBack() ? message.source() : message.destination();
            unsentBytes = leg.carriesData() ? message.bytes() : 0;
            missingPackets = preset.packets(unsentBytes);
        }
    }
}

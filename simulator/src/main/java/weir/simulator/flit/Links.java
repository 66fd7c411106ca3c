package weir.simulator.flit;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The channels of a run, and all that is on its way over them: flits forward, and credits or stop and go back. */
final class Links {
    /** A router takes this long to put a returned credit to use. A terminal takes no time. */
    private static final int CREDIT_DELAY = 2;

    final Channel[] channels;
    final Lane[] lanes;

    private final RouterModel model;
    private final @Nullable StopAndGo stopAndGo;
    private final Calendar<Flit> flits = new Calendar<>();
    private final Calendar<Lane> credits = new Calendar<>();

    Links(Network network, RouterModel model, Router[] routers) {
        this.model = model;
        channels = new Channel[network.channels()];
        lanes = new Lane[channels.length * model.lanes()];
        for (int c = 0; c < channels.length; c++) {
            channels[c] = new Channel(
                    c,
                    network.source(c) == Network.TERMINAL ? null : routers[network.source(c)],
                    network.target(c) == Network.TERMINAL ? null : routers[network.target(c)],
                    model.latency(network, c),
                    network.rate(c));
            for (int index = c * model.lanes(); index < (c + 1) * model.lanes(); index++) {
                lanes[index] = new Lane(index, channels[c], model.bufferFlits());
            }
        }
        stopAndGo = model.switching() == Switching.EXHAUSTED_CUT_THROUGH ? new StopAndGo(model) : null;
    }

    Lane lane(int channel, int number) {
        return lanes[channel * model.lanes() + number];
    }

    /** The credits that this flit needs before it may enter a lane. */
    int creditsFor(Flit flit) {
        return flit.head && model.switching().buffersWholePackets() ? flit.packetFlits : 1;
    }

    /** A stop cannot call back what waits in an output queue, so without credits that queue is kept empty. */
    boolean accepts(Channel channel, long now) {
        return stopAndGo == null || channel.isFreeBy(now + 1);
    }

    void send(Flit flit, Lane lane, long ready) {
        Channel channel = lane.channel;
        if (stopAndGo == null) {
            lane.credits--;
        }
        if (flit.tail) {
            channel.packets++;
        }
        flit.lane = lane.index;
        int delay = channel.latency + 1 + (channel.target == null ? 0 : model.routerDelay());
        flits.add(channel.send(ready) + delay, flit);
    }

    /** A flit has left the lane's buffer. */
    void free(Lane lane, long now) {
        Channel channel = lane.channel;
        credits.add(channel.sendCredit(now) + channel.latency + 1 + (channel.source == null ? 0 : CREDIT_DELAY), lane);
        if (stopAndGo != null) {
            stopAndGo.drained(lane, now);
        }
    }

    /** Brings in what arrives in this cycle. */
    void advance(long now, Consumer<Flit> atTerminal) {
        credits.drain(now, lane -> {
            lane.channel.queue--;
            if (stopAndGo == null) {
                lane.credits++;
                wakeOwner(lane, now);
            }
        });
        if (stopAndGo != null) {
            stopAndGo.advance(now, lane -> wakeOwner(lane, now));
        }
        flits.drain(now, flit -> arrive(flit, now, atTerminal));
    }

    private void arrive(Flit flit, long now, Consumer<Flit> atTerminal) {
        Lane lane = lanes[flit.lane];
        Router router = lane.channel.target;
        if (router == null) {
            free(lane, now);
            atTerminal.accept(flit);
            return;
        }
        lane.push(flit);
        if (stopAndGo != null) {
            stopAndGo.filled(lane, now);
        }
        if (!lane.engaged) {
            router.engage(lane);
        }
    }

    private static void wakeOwner(Lane lane, long now) {
        if (lane.ownerStarved) {
            lane.ownerStarved = false;
            lane.channel.relieve(now);
            Router router = lane.channel.source;
            if (router != null) {
                router.engage(Objects.requireNonNull(lane.owner));
            }
        }
    }

    boolean isQuiet() {
        return flits.isEmpty() && credits.isEmpty() && (stopAndGo == null || stopAndGo.isQuiet());
    }
}

package weir.simulator.flit;

import java.util.Arrays;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Asks the routing for a head's way, one router ahead, and answers what the routing asks in turn. */
final class Pilot implements Senses {
    private final Network network;
    private final Routing routing;
    private final Channel[] channels;
    private final RandomGenerator random;
    private final @Nullable ImpactCounts impacts;
    private int[] heard;
    private int[] onItsWay;

    Pilot(Network network, Routing routing, Links links, RandomGenerator random, @Nullable ImpactCounts impacts) {
        this.network = network;
        this.routing = routing;
        this.channels = links.channels;
        this.random = random;
        this.impacts = impacts;
        heard = new int[routing.newsDelay() > 0 ? network.trunks() : 0];
        onItsWay = heard.clone();
    }

    void advance(long now) {
        if (impacts != null) {
            impacts.advance(now);
        }
        if (heard.length > 0 && now % routing.newsDelay() == 0) {
            int[] stale = heard;
            heard = onItsWay;
            onItsWay = stale;
            Arrays.setAll(onItsWay, this::queue);
        }
    }

    void routeFresh(Flit head, int router) {
        head.hop = routing.route(router, head.destination, Routing.FRESH, this);
        if (impacts != null) {
            impacts.entered(router, network.exit(head.destination), head.packetFlits);
        }
    }

    void routeOnward(Flit head, int router) {
        head.hop = routing.route(router, head.destination, Hop.state(head.hop), this);
        if (impacts != null && network.isTrunk(Hop.channel(head.hop))) {
            impacts.passed(Hop.channel(head.hop), head.packetFlits);
        }
    }

    @Override
    public int random(int bound) {
        return random.nextInt(bound);
    }

    @Override
    public int queue(int channel) {
        return channels[channel].queue;
    }

    @Override
    public int pastQueue(int channel) {
        return heard[channel];
    }

    @Override
    public double localImpact(int router, int destinationRouter) {
        return Objects.requireNonNull(impacts).local(router, destinationRouter);
    }

    @Override
    public double globalImpact(int channel) {
        return Objects.requireNonNull(impacts).global(channel);
    }
}

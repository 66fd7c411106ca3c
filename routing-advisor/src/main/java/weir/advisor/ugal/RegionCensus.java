package weir.advisor.ugal;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;

/** Counts the regions in which a routing decides, by listening to what it asks of its senses. It serves one run. */
final class RegionCensus implements Routing {
    private final Routing routing;
    private final RegionBounds bounds;
    private final Listener listener = new Listener();
    private final long[] decisions = new long[Region.ALL.size()];
    private long toSkip;

    /** @param toSkip the first decisions, made while the counting windows still fill */
    RegionCensus(Routing routing, RegionBounds bounds, long toSkip) {
        this.routing = routing;
        this.bounds = bounds;
        this.toSkip = toSkip;
    }

    double share(Region region) {
        return (double) decisions[region.index()]
                / Math.max(1, Arrays.stream(decisions).sum());
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        listener.senses = senses;
        return routing.route(router, destination, state, listener);
    }

    @Override
    public boolean usesImpacts() {
        return routing.usesImpacts();
    }

    @Override
    public int newsDelay() {
        return routing.newsDelay();
    }

    @Override
    public boolean injectsAtRandom() {
        return routing.injectsAtRandom();
    }

    /** A decision asks for the local impact and then for the global one. */
    private final class Listener implements Senses {
        private @Nullable Senses senses;
        private double local;

        @Override
        public double localImpact(int router, int destinationRouter) {
            local = senses().localImpact(router, destinationRouter);
            return local;
        }

        @Override
        public double globalImpact(int channel) {
            double global = senses().globalImpact(channel);
            if (toSkip-- <= 0) {
                decisions[bounds.regionOf(local, global).index()]++;
            }
            return global;
        }

        @Override
        public int random(int bound) {
            return senses().random(bound);
        }

        @Override
        public int queue(int channel) {
            return senses().queue(channel);
        }

        @Override
        public int pastQueue(int channel) {
            return senses().pastQueue(channel);
        }

        private Senses senses() {
            return Objects.requireNonNull(senses);
        }
    }
}

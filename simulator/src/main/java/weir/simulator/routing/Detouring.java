package weir.simulator.routing;

import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;

/**
 * Valiant's routing and all that adapt between it and the minimal path. A packet draws an intermediate router, and a
 * {@link Judge} says whether to go there. Each leg is minimal and has lane classes of its own, the later leg the higher
 * ones, so the whole is as free of deadlock as one leg. A packet that goes straight travels as the last leg.
 *
 * <p>Progressive adaptive routing (Jiang, Kim and Dally, 2009) asks again after one minimal hop, which takes one more
 * class below all the others.
 */
final class Detouring implements Routing {
    private final Network network;
    private final MinimalPaths ways;
    private final @Nullable Judge judge;
    private final boolean progressive;
    private final int lanes;
    private final int classes;
    private final int variants;
    private final int[] intermediates;

    /** @param judge null to detour every packet */
    Detouring(Network network, MinimalPaths ways, @Nullable Judge judge, boolean progressive, int lanes) {
        if (network.routers() > Itinerary.MAX_ROUTERS) {
            throw new SimulationException("routings with detours take at most " + Itinerary.MAX_ROUTERS
                    + " routers, not " + network.routers());
        }
        this.network = network;
        this.ways = ways;
        this.judge = judge;
        this.progressive = progressive;
        this.lanes = lanes;
        classes = classes(ways, progressive);
        variants = Math.min(ways.variants(), Itinerary.MAX_VARIANTS);
        intermediates = network.exits();
    }

    static int classes(MinimalPaths ways, boolean progressive) {
        return 2 * ways.classes() + (progressive ? 1 : 0);
    }

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        int target = network.exit(destination);
        int itinerary = state;
        if (Itinerary.leg(itinerary) == Itinerary.OUTWARD && endsDetour(router, target, itinerary)) {
            itinerary = Itinerary.of(Itinerary.HOMEWARD, 0, 0, Itinerary.homewardVariant(itinerary));
        }
        if (router == target && Itinerary.leg(itinerary) != Itinerary.OUTWARD) {
            return Hop.of(network.ejection(destination), 0, lanes, Itinerary.HOMEWARD);
        }
        if (state == FRESH || Itinerary.leg(state) == Itinerary.TENTATIVE) {
            itinerary = choose(router, target, senses);
        }
        return Itinerary.leg(itinerary) == Itinerary.OUTWARD
                ? outward(router, itinerary)
                : homeward(router, target, itinerary, progressive && state == FRESH);
    }

    private boolean endsDetour(int router, int target, int itinerary) {
        return router == Itinerary.via(itinerary) || (router == target && judge == null && ways.cutsDetoursShort());
    }

    private int choose(int router, int target, Senses senses) {
        int drawn = intermediates[senses.random(intermediates.length)];
        int via = judge == null ? drawn : ways.narrowDetour(drawn, router, target);
        int variant = variants > 1 ? senses.random(variants * variants) : 0;
        int outward = variant % variants;
        int homeward = variant / variants;
        boolean straight = via == router
                || (judge != null && senses.decide(judge.goesStraight(router, via, target, outward, homeward, senses)));
        return straight
                ? Itinerary.of(Itinerary.HOMEWARD, 0, 0, homeward)
                : Itinerary.of(Itinerary.OUTWARD, via, outward, homeward);
    }

    private long outward(int router, int itinerary) {
        int via = Itinerary.via(itinerary);
        int trunk = ways.next(router, via, Itinerary.outwardVariant(itinerary));
        return hop(trunk, via, classes - 2 * ways.classes(), itinerary);
    }

    private long homeward(int router, int target, int itinerary, boolean revisable) {
        int trunk = ways.next(router, target, Itinerary.homewardVariant(itinerary));
        if (revisable && ways.mayRevise(trunk, target)) {
            return Hop.inClass(trunk, 0, classes, lanes, Itinerary.TENTATIVE);
        }
        return hop(trunk, target, classes - ways.classes(), itinerary);
    }

    private long hop(int trunk, int endOfLeg, int firstClass, int itinerary) {
        int mark = ways.mark(trunk, endOfLeg, Itinerary.mark(itinerary));
        return Hop.inClass(
                trunk, firstClass + ways.laneClass(mark), classes, lanes, Itinerary.withMark(itinerary, mark));
    }

    @Override
    public boolean usesImpacts() {
        return judge != null && judge.bias().usesImpacts();
    }

    @Override
    public int newsDelay() {
        return judge == null ? 0 : judge.newsDelay();
    }

    @Override
    public boolean injectsAtRandom() {
        return ways.fixesTerminalLanes();
    }
}

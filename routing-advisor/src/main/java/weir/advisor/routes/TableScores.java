package weir.advisor.routes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.LinkLoads;
import weir.advisor.Score;
import weir.advisor.balance.Bundles;
import weir.advisor.balance.Rebalancer;
import weir.advisor.routes.RouteAdvice.Basis;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;

/** How well tables carry the traffic, and which of two carry it better. Each set of tables is scored once. */
final class TableScores {
    /** A smaller gain is not worth touching a fabric for. */
    static final double WORTHWHILE = 0.005;

    /** With the same worst load, tables are better if they leave less than this part of the overloaded links. */
    private static final double FEWER_OVERLOADED = 0.75;

    private final Topology topology;
    private final Traffic traffic;
    private final Bundles bundles;
    private final boolean assumed;
    private final Map<ForwardingTables, Score> known = new HashMap<>();

    TableScores(Topology topology, Traffic traffic, Bundles bundles) {
        this.topology = topology;
        this.traffic = traffic;
        this.bundles = bundles;
        assumed = traffic.basis() == Basis.ASSUMED_ALL_TO_ALL;
    }

    Score of(ForwardingTables tables) {
        return known.computeIfAbsent(tables, this::score);
    }

    private Score score(ForwardingTables tables) {
        if (!assumed) {
            return traffic.score(new TableForwarding(topology, tables));
        }
        double worst = Arrays.stream(movableLoads(tables)).max().orElse(0);
        return new Score(worst, 1 / Math.max(1, worst), Map.of());
    }

    /** Where the cables fix the worst load, as a leaf with few uplinks does, the number of overloaded links decides. */
    boolean isBetter(ForwardingTables after, ForwardingTables before) {
        Score now = of(before);
        Score then = of(after);
        return isBetter(then, now)
                || (assumed
                        && then.worstLoad() <= now.worstLoad() * (1 + WORTHWHILE)
                        && LinkLoads.overloaded(movableLoads(after))
                                < FEWER_OVERLOADED * LinkLoads.overloaded(movableLoads(before)));
    }

    /** An estimate may be wrong, so advice from it must never predict slower jobs. */
    private boolean isBetter(Score after, Score before) {
        boolean lighter = after.worstLoad() < before.worstLoad() * (1 - WORTHWHILE);
        boolean faster = after.jobSpeed() > before.jobSpeed() + WORTHWHILE;
        return traffic.basis() == Basis.ESTIMATED_DEMAND
                ? faster || (lighter && after.jobSpeed() >= before.jobSpeed())
                : lighter || (faster && after.worstLoad() <= before.worstLoad() * (1 + 1e-6));
    }

    /** Each link's load from the traffic that advice may move. */
    double[] movableLoads(ForwardingTables tables) {
        return assumed ? Rebalancer.loads(bundles, tables) : demandLoads(tables);
    }

    /** The loads behind {@link #of}. Assumed traffic is modelled only between switches. */
    List<Float> loads(ForwardingTables tables) {
        double[] load = movableLoads(tables);
        return IntStream.range(0, load.length)
                .mapToObj(link -> !topology.rate(link).isKnown() || (assumed && !topology.isTrunk(link))
                        ? Float.NaN
                        : (float) (load[link] + (assumed ? 0 : traffic.background()[link])))
                .toList();
    }

    Optional<Integer> overloadedHostLink(ForwardingTables tables) {
        double[] load = demandLoads(tables);
        return IntStream.range(0, load.length)
                .filter(link -> !topology.isTrunk(link) && load[link] > 1 + 10 * WORTHWHILE)
                .boxed()
                .max(Comparator.comparingDouble(link -> load[link]));
    }

    private double[] demandLoads(ForwardingTables tables) {
        return Score.loads(new TableForwarding(topology, tables), traffic.demand());
    }
}

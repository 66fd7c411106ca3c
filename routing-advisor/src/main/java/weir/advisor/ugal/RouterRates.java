package weir.advisor.ugal;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.simulator.flit.Network;
import weir.simulator.traffic.Matrix;
import weir.simulator.traffic.TrafficPattern;

/** Rates between routers as traffic between their terminals, in memory for pairs of routers and not of terminals. */
final class RouterRates implements TrafficPattern {
    private final Network network;
    private final int[][] terminals;
    private final Matrix betweenRouters;

    /** @param flitsPerCycle from one place in {@code routers} to another */
    RouterRates(Network network, int[] routers, ToDoubleBiFunction<Integer, Integer> flitsPerCycle) {
        this.network = network;
        Map<Integer, List<Integer>> byRouter =
                IntStream.range(0, network.terminals()).boxed().collect(Collectors.groupingBy(network::exit));
        terminals = IntStream.range(0, network.routers())
                .mapToObj(router -> byRouter.getOrDefault(router, List.of()).stream()
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toArray(int[][]::new);
        int[] ends = IntStream.range(0, routers.length)
                .filter(place -> byRouter.containsKey(routers[place]))
                .toArray();
        Matrix.Builder rates = new Matrix.Builder(network.routers());
        for (int from : ends) {
            for (int to : ends) {
                double perTerminal = flitsPerCycle.applyAsDouble(from, to) / terminals[routers[from]].length;
                rates.add(routers[from], routers[to], perTerminal);
            }
        }
        betweenRouters = rates.build();
    }

    double load() {
        return betweenRouters.load();
    }

    @Override
    public double share(int source) {
        return betweenRouters.share(network.entry(source));
    }

    @Override
    public int destination(int source, RandomGenerator random) {
        int[] there = terminals[betweenRouters.destination(network.entry(source), random)];
        return there[random.nextInt(there.length)];
    }
}

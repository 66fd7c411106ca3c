package weir.simulator.study;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weir.simulator.experiment.Schedule;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Tap;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Radix;

/** Measures the DestC and Port_thr that TPR's authors tabulate, as means over routers, ports and windows. */
public final class CounterTable {
    private static final int WINDOW = RouterModel.REFERENCE.impactWindow();

    /**
     * Packets in one window. DestC is for any other router under uniform traffic, and for the next under the shift.
     * Port_thr is for any port between routers.
     */
    public record Counts(double destC, double portThr) {}

    /** The table does not name its routing, so each row is measured under the one that suits it and under UGAL-L. */
    public record Row(Mix mix, double load, Counts published, Algorithm routing, Counts measured, Counts underUgal) {}

    private record Published(Mix mix, double load, Counts counts) {}

    private static final List<Published> PUBLISHED = List.of(
            new Published(Mix.UNIFORM, 0.1, new Counts(1, 2.24)),
            new Published(Mix.UNIFORM, 0.44, new Counts(4, 9.86)),
            new Published(Mix.UNIFORM, 0.9, new Counts(8, 20.5)),
            new Published(Mix.SHIFT, 0.1, new Counts(90, 5.45)),
            new Published(Mix.SHIFT, 0.44, new Counts(396, 33.7)));

    private CounterTable() {}

    /** Empty on any group but the one that the table was made on. */
    static List<Row> measure(Testbed testbed, RoutingChoice ugal, long seed) {
        Radix sides = testbed.group().coordinates();
        if (sides.size(0) != 16 || sides.size(1) != 6 || testbed.terminalsEach() != 18) {
            return List.of();
        }
        return testbed.each("Counting DestC and Port_thr", PUBLISHED, row -> {
            Algorithm suited = row.mix == Mix.UNIFORM ? Algorithm.MIN : Algorithm.VALIANT;
            return new Row(
                    row.mix,
                    row.load,
                    row.counts,
                    suited,
                    count(testbed, row.mix, RoutingChoice.of(suited), row.load, 4 * WINDOW, seed),
                    count(testbed, row.mix, ugal, row.load, 4 * WINDOW, seed));
        });
    }

    /** Warms up for the cycles, and counts for as many. */
    static Counts count(Testbed testbed, Mix mix, RoutingChoice routing, double load, int cycles, long seed) {
        Network network = testbed.group().network();
        List<Counts> totals = new ArrayList<>();
        testbed.trial(mix, routing, load, new Schedule(cycles, cycles), seed).run(new Tap() {
            @Override
            public long periodCycles() {
                return cycles;
            }

            @Override
            public void read(long cycle, Tap.Counters counters) {
                totals.add(means(network, mix, counters));
            }
        });
        double windows = (double) cycles / WINDOW;
        return new Counts(
                (totals.get(2).destC - totals.get(1).destC) / windows,
                (totals.get(2).portThr - totals.get(1).portThr) / windows);
    }

    private static Counts means(Network network, Mix mix, Tap.Counters counters) {
        int routers = network.routers();
        int reach = mix == Mix.SHIFT ? 1 : routers - 1;
        return new Counts(
                IntStream.range(0, routers)
                        .boxed()
                        .flatMapToLong(router -> IntStream.rangeClosed(1, reach)
                                .mapToLong(ahead -> counters.entered(router, (router + ahead) % routers)))
                        .average()
                        .orElseThrow(),
                IntStream.range(0, network.trunks())
                        .mapToLong(counters::passed)
                        .average()
                        .orElseThrow());
    }
}

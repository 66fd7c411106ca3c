package weir.benchmarks;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;
import weir.fabric.sweep.Shard;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;
import weir.ingest.ChildCollector;
import weir.ingest.Ibsim;
import weir.ingest.mad.MadSettings;
import weir.simulator.networks.FatTree;

/**
 * Sweeps an emulated fabric with each source, against {@code ibqueryerrors --skip-sl}. The mad source is timed as it
 * runs in service, with the cables known; ibqueryerrors discovers them on every run, as it does in service.
 */
final class SweepBenchmark implements Benchmark {
    private static final String BASELINE = "ibqueryerrors --skip-sl";
    private static final int WARM_UP_SWEEPS = 4;
    private static final int RUNS = 5;

    @Override
    public String name() {
        return "sweep";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        // 800 switches with 20,000 cabled ports, and 4,000 adapters.
        Topology topology = FatTree.threeLevel(10, 20, 20, 20, 20)
                .rate(LinkRate.parse("4xHDR"))
                .build();
        long switchPorts = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isSwitch(topology.source(link)))
                .count();
        String size = String.format(Locale.ROOT, " (%,d ports, %,d on switches)", topology.linkCount(), switchPorts);
        try (Ibsim ibsim = Ibsim.start(topology)) {
            double[] direct = new double[RUNS];
            double[] tools = new double[RUNS];
            try (ChildCollector mad = collector(ibsim, "mad")) {
                for (int sweep = 0; sweep < WARM_UP_SWEEPS; sweep++) {
                    mad.sweep();
                }
                mad.awaitRest();
                // Taking turns, so that a change in the machine's load meets both.
                for (int run = 0; run < RUNS; run++) {
                    direct[run] = wholeSweepSeconds(mad, topology);
                    tools[run] = Figures.seconds(() -> ibsim.run("ibqueryerrors", "--skip-sl"));
                }
            }
            double baseline = Figures.median(tools);
            figures.compare(
                    "A mad sweep with default settings" + size, Figures.median(direct), BASELINE, baseline, "s");
            try (ChildCollector tool = collector(ibsim, "perfquery")) {
                ChildCollector.Swept swept = tool.sweep();
                String what = "The first perfquery sweep, with discovery ("
                        + swept.readings().size() + " ports)";
                figures.compare(what, swept.seconds(), BASELINE, baseline, "s");
            }
        }
    }

    private static ChildCollector collector(Ibsim ibsim, String source) throws Exception {
        return new ChildCollector(ibsim, source, Shard.WHOLE, Duration.ofDays(1), MadSettings.defaults());
    }

    private static double wholeSweepSeconds(ChildCollector collector, Topology topology) throws Exception {
        ChildCollector.Swept swept = collector.sweep();
        if (swept.readings().size() != topology.linkCount()) {
            throw new IllegalStateException("the sweep missed ports: " + swept.problems());
        }
        return swept.seconds();
    }
}

package weir.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.fresh.FreshTables;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.demand.Roles;
import weir.fabric.routing.GuardState;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;
import weir.guard.AdvisedTables;
import weir.guard.Guard;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;
import weir.ingest.tools.Subnet;
import weir.ingest.tools.ToolSettings;
import weir.simulator.networks.FatTree;

/** How long hosts stay cut off after a cable is pulled: under a guard's tables, against OpenSM's own engine. */
final class GuardBenchmark implements Benchmark {
    private static final Duration HAND_BACK_AFTER = Duration.ofSeconds(8);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    @Override
    public String name() {
        return "guard";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        measure(FatTree.twoLevel(32, 16, 16), 3, scratch.resolve("small"), figures);
        measure(FatTree.threeLevel(5, 20, 20, 20, 20), 1, scratch.resolve("large"), figures);
    }

    private static void measure(FatTree shape, int runs, Path lftsFile, Figures figures) throws Exception {
        Topology topology = shape.rate(LinkRate.parse("4xHDR")).build();
        int[] hosts = IntStream.range(0, topology.nodeCount())
                .filter(topology::isHost)
                .toArray();
        Guid manager = topology.node(hosts[0]).guid();
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try (Ibsim ibsim = Ibsim.start(topology);
                OpenSm unused = OpenSm.start(ibsim, manager, "-R", "file,ftree,updn", "-U", lftsFile);
                Subnet subnet = new Subnet(ToolSettings.defaults().withEnvironment(ibsim.environment()));
                Guard guard =
                        new Guard(subnet, lftsFile, HAND_BACK_AFTER, status -> System.err.println(status.detail()))) {
            double[] engine = new double[runs];
            double[] guarded = new double[runs];
            for (int run = 0; run < runs; run++) {
                engine[run] = outageSeconds(ibsim, topology, hosts[hosts.length - 1 - run * hosts.length / 8]);
            }
            guard.want(new AdvisedTables(null, FreshTables.of(topology, Roles.NONE, Progress.UNHEARD)));
            Future<?> running = thread.submit(() -> {
                guard.run();
                return null;
            });
            for (int run = 0; run < runs; run++) {
                await(() -> running.isDone() || guard.status().state() == GuardState.HOLDING);
                guarded[run] = outageSeconds(ibsim, topology, hosts[hosts.length / 2 - run * hosts.length / 8]);
            }
            if (running.isDone()) {
                throw new IllegalStateException("the guard ended: " + running.get() + ", " + guard.status());
            }
            thread.shutdownNow();
            thread.awaitTermination(1, TimeUnit.MINUTES);
            figures.compare(
                    String.format(Locale.ROOT, "Hosts cut off under a guard (%,d adapters)", hosts.length),
                    Figures.median(guarded),
                    "under OpenSM's engine",
                    Figures.median(engine),
                    "s");
        }
    }

    /** Pulls an uplink of this host's leaf, and puts it back. The time ends when a reading begins that finds no fault. */
    private static double outageSeconds(Ibsim ibsim, Topology topology, int host) throws Exception {
        int leaf = topology.target(topology.firstLink(host));
        PortId uplink = topology.portId(
                topology.links(leaf).filter(topology::isTrunk).findFirst().orElseThrow());
        Topology rest = topology.without(List.of(uplink));
        long pulled = System.nanoTime();
        ibsim.unlink(uplink);
        long[] readingBegan = new long[1];
        await(() -> {
            readingBegan[0] = System.nanoTime();
            // Reading all tables would hold up the emulator, so it waits until the leaf itself has moved its routes.
            return !uses(ibsim, topology, uplink)
                    && Checker.check(rest, ibsim.tables()).isSafe();
        });
        ibsim.relink(uplink);
        await(() -> uses(ibsim, topology, uplink));
        return Nanos.toSeconds(readingBegan[0] - pulled);
    }

    private static boolean uses(Ibsim ibsim, Topology topology, PortId uplink) throws InterruptedException {
        int lid =
                topology.node(uplink.guid()).orElseThrow().lid(0).orElseThrow().value();
        try {
            return ibsim.run("ibroute", "-n", Integer.toString(lid))
                    .contains(String.format(Locale.ROOT, " %03d ", uplink.port()));
        } catch (IOException cutOff) {
            return true;
        }
    }

    private static void await(Callable<Boolean> condition) {
        Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(200)).until(condition);
    }
}

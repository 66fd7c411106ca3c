package weir.benchmarks;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.SweepEncoder;
import weir.ingest.KafkaSink;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** The map in Chromium, served by {@code ./weir serve}: a tree of 8,192 adapters against one of 512. */
final class PageBenchmark implements Benchmark {
    private static final int INTERVAL_SECONDS = 10;
    /** An hour's worth, unless the environment asks for another number. */
    private static final int UPDATES = Integer.parseInt(System.getenv().getOrDefault("PAGE_UPDATES", "360"));

    private static final int OPENINGS = 3;
    private static final int HOSTS_PER_JOB = 64;
    private static final double PATIENCE_MILLIS = 180_000;

    /** The longest gap between the ticks of a fast timer is the longest time that the main thread was held. */
    private static final String WATCH_MAIN_THREAD = """
            () => {
              let last = performance.now(), longest = 0;
              setInterval(() => {
                const now = performance.now();
                longest = Math.max(longest, now - last);
                last = now;
              }, 1);
              window.takeLongestGap = () => { const gap = longest; longest = 0; return gap; };
            }""";

    @Override
    public String name() {
        return "page";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        Cost small = measure(scratch.resolve("small"), FatTree.twoLevel(32, 16, 8));
        Cost large = measure(scratch.resolve("large"), FatTree.threeLevel(32, 16, 16, 16, 16));
        String baseline = "With 512";
        figures.compare("Opening the map of 8,192 adapters", large.opening(), baseline, small.opening(), "s");
        figures.compare("An update's longest block, median", large.block(0.5), baseline, small.block(0.5), "ms");
        figures.compare("The same, 99th percentile", large.block(0.99), baseline, small.block(0.99), "ms");
        figures.compare("The same, worst of " + UPDATES, large.block(1), baseline, small.block(1), "ms");
        figures.compare("Memory after the last update", large.lateMb(), "After a tenth", large.earlyMb(), "MB");
        figures.compare("The same with 512 adapters", small.lateMb(), "After a tenth", small.earlyMb(), "MB");
    }

    private record Cost(double opening, List<Double> blocks, double earlyMb, double lateMb) {
        double block(double quantile) {
            return blocks.stream().sorted().toList().get((int) Math.ceil(quantile * blocks.size()) - 1);
        }
    }

    private static Cost measure(Path data, FatTree tree) throws Exception {
        // A browser does not share its cores with the server, so here the server gives way.
        try (ServedWeir weir = ServedWeir.start(data, 19, "");
                Playwright playwright = Playwright.create(
                        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
            Browser browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(Path.of(
                                    NewJvm.output(List.of("which", "chromium")).get(0)))
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
            try (KafkaSink sink = weir.sink()) {
                return watch(browser, weir.url(), new Feed(tree.build(), sink));
            }
        }
    }

    private static Cost watch(Browser browser, String url, Feed feed) throws Exception {
        feed.sweep();
        long latest = feed.sweep();
        Page page = open(browser, url, latest);
        double[] openings = new double[OPENINGS];
        for (int i = 0; i < OPENINGS; i++) {
            page.close();
            page = open(browser, url, latest);
            openings[i] = number(page, "performance.now()") / 1000;
        }
        Arrays.sort(openings);

        page.evaluate(WATCH_MAIN_THREAD);
        List<Double> blocks = new ArrayList<>();
        double early = 0;
        for (int update = 0; update < UPDATES; update++) {
            long sent = feed.sweep();
            awaitDrawn(page, sent);
            page.waitForTimeout(200);
            blocks.add(number(page, "takeLongestGap()"));
            if (update == UPDATES / 10) {
                early = megabytes(page);
                page.waitForTimeout(200);
                page.evaluate("takeLongestGap()");
            }
        }
        return new Cost(openings[OPENINGS / 2], blocks, early, megabytes(page));
    }

    /** In a context of its own, so with an empty cache. */
    private static Page open(Browser browser, String url, long sweepNanos) {
        Page page = browser.newPage(new Browser.NewPageOptions()
                .setViewportSize(1920, 1080)
                // waitForFunction evaluates text, which the page's policy forbids.
                .setBypassCSP(true));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.navigate(url + "/#/fabrics/tree/map");
        awaitDrawn(page, sweepNanos);
        return page;
    }

    private static void awaitDrawn(Page page, long sweepNanos) {
        page.waitForFunction(
                "time => Date.parse(document.querySelector('canvas[data-drawn]')?.dataset.drawn) >= Date.parse(time)",
                Nanos.toInstant(sweepNanos).toString(),
                new Page.WaitForFunctionOptions().setPollingInterval(20));
    }

    /** The script's heap and its typed arrays, after a collection. */
    private static double megabytes(Page page) {
        CDPSession tools = page.context().newCDPSession(page);
        tools.send("HeapProfiler.collectGarbage");
        JsonObject heap = tools.send("Runtime.getHeapUsage");
        tools.detach();
        return (heap.get("usedSize").getAsDouble()
                        + heap.get("backingStorageSize").getAsDouble())
                / 1e6;
    }

    private static double number(Page page, String expression) {
        return ((Number) Objects.requireNonNull(page.evaluate(expression))).doubleValue();
    }

    /** A collector of a simulated fabric with every host in a ring job. Its last sweep falls near the present. */
    private static final class Feed {
        private static final long INTERVAL = INTERVAL_SECONDS * Nanos.PER_SECOND;

        private final SweepEncoder encoder = new SweepEncoder(
                new FabricId("tree"), new Origin("benchmark", "simulator", Provenance.SIMULATED), RoutingMode.STATIC);
        private final KafkaSink sink;
        private final FlowModel model;
        private final FabricState state;
        private long slotNanos = (Nanos.now() / INTERVAL - UPDATES - 2) * INTERVAL;

        Feed(Topology topology, KafkaSink sink) {
            this.sink = sink;
            ForwardingTables tables = UpDownTables.shuffled(topology, 1);
            model = FlowModel.withTables(topology, tables, 1);
            Random random = new Random(1);
            List<String> hosts = new ArrayList<>(model.hosts().names());
            Collections.shuffle(hosts, random);
            List<Job> jobs = new ArrayList<>();
            for (int first = 0; first + HOSTS_PER_JOB <= hosts.size(); first += HOSTS_PER_JOB) {
                List<String> own = hosts.subList(first, first + HOSTS_PER_JOB);
                jobs.add(new Job("job" + first, "", own));
                model.start(Workload.ring("job" + first, own)
                        .alternating(3 + 3 * random.nextDouble(), 3 + 3 * random.nextDouble()));
            }
            state = new FabricState(topology, tables, new JobList(jobs));
        }

        /** Sends the next sweep, and returns its time. */
        long sweep() throws IOException, InterruptedException {
            slotNanos += INTERVAL;
            model.extrapolate(1, INTERVAL_SECONDS);
            sink.send(encoder.encode(
                    new Sweep(new Slot(slotNanos, INTERVAL), state, model.read(ReadTime.wall(slotNanos)), List.of())));
            return slotNanos;
        }
    }
}

package weir.benchmarks;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.formats.envelope.SweepEncoder;
import weir.ingest.KafkaSink;
import weir.simulator.networks.FatTree;

/** The whole embedded Weir in a 2 GB heap, swept once a second: 100,000 busy ports against a tenth of that. */
final class ScaleBenchmark implements Benchmark {
    private static final int SECONDS = setting("SCALE_SECONDS", 600);
    /** Sweeps before the measured ones, in which the JVM compiles and the windows fill. */
    private static final int WARM_UP_SECONDS = setting("SCALE_WARM_UP_SECONDS", 30);

    private static final int BASELINE_SECONDS = Math.min(30, SECONDS / 4 + 1);
    private static final int SWEEPS_PER_SCRAPE = 5;
    private static final int MAX_INTRODUCTIONS = 30;
    private static final int STORING_SECONDS = 5;
    private static final Pattern WRITTEN = Pattern.compile("(?m)^weir_writer_written_messages(?:_total)? (\\S+)");
    private static final FabricId FABRIC = new FabricId("tree");

    private static int setting(String name, int otherwise) {
        String given = System.getenv().getOrDefault(name, String.valueOf(otherwise));
        if (!given.matches("[1-9][0-9]{0,5}")) {
            throw new IllegalArgumentException(
                    name + " must be a whole number of seconds above 0, not '" + given + "'");
        }
        return Integer.parseInt(given);
    }

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        Result large = measure(scratch.resolve("large"), FatTree.threeLevel(35, 22, 22, 22, 22), SECONDS);
        Result small = measure(scratch.resolve("small"), FatTree.threeLevel(12, 12, 12, 12, 12), BASELINE_SECONDS);
        Table table = (what, unit, figure) ->
                figures.compare(what, figure.applyAsDouble(large), "A tenth", figure.applyAsDouble(small), unit);
        table.row("The fabric", "ports", Result::ports);
        table.row("Its congestion at the end", "roots", result -> result.count("bottlenecks"));
        table.row("Its jobs with a verdict", "jobs", result -> result.count("jobs"));
        table.row("Sent", "sweeps", result -> result.latencies().length);
        table.row("Shown", "sweeps", Result::shown);
        table.row("Stored", "sweeps", Result::stored);
        table.row("From a sweep's end to the API, median", "s", result -> result.latency(0.5));
        table.row("The same, 90th percentile", "s", result -> result.latency(0.9));
        table.row("The same, 99th percentile", "s", result -> result.latency(0.99));
        table.row("The same, worst", "s", result -> result.latency(1));
        table.row("The same, worst of the warm-up", "s", Result::worstOfWarmUp);
        table.row("The writer's lag, worst", "sweeps", Result::worstLag);
        table.row("Peak heap", "MiB", result -> result.heap().peak());
        table.row("Peak heap after a collection", "MiB", result -> result.heap().peakAfterCollection());
        table.row("Allocated a sweep", "MiB", result -> result.perSweep().allocatedMib());
        table.row(
                "CPU a sweep: Weir with Kafka", "s", result -> result.perSweep().weir());
        table.row("CPU a sweep: PostgreSQL", "s", result -> result.perSweep().database());
        table.row(
                "CPU a sweep: generator and viewer",
                "s",
                result -> result.perSweep().generator());
    }

    private interface Table {
        void row(String what, String unit, ToDoubleFunction<Result> figure);
    }

    /** @param latencies in seconds, rising */
    @SuppressWarnings("ArrayRecordComponent")
    private record Result(
            int ports,
            JsonObject diagnosis,
            double[] latencies,
            double worstOfWarmUp,
            int shown,
            int stored,
            double worstLag,
            HeapLog heap,
            Spent perSweep) {
        double latency(double quantile) {
            return latencies[(int) Math.ceil(quantile * latencies.length) - 1];
        }

        int count(String list) {
            return diagnosis.getAsJsonArray(list).size();
        }
    }

    /** CPU seconds, and Weir's allocation. */
    private record Spent(double weir, double database, double generator, double allocatedMib) {
        static Spent soFar(ServedWeir weir, Path heapLog) throws IOException {
            return new Spent(
                    weir.cpuSeconds(),
                    weir.databaseCpuSeconds(),
                    ServedWeir.cpuSeconds(ProcessHandle.current()),
                    HeapLog.read(heapLog).allocated());
        }

        Spent perSweepSince(Spent before, int sweeps) {
            return new Spent(
                    (weir - before.weir) / sweeps,
                    (database - before.database) / sweeps,
                    (generator - before.generator) / sweeps,
                    (allocatedMib - before.allocatedMib) / sweeps);
        }
    }

    private static Result measure(Path folder, FatTree tree, int seconds) throws Exception {
        BusyFabric fabric = new BusyFabric(tree.build());
        Path heapLog = Files.createDirectories(folder).resolve("gc.log");
        try (ServedWeir weir = ServedWeir.start(folder.resolve("data"), 0, "-Xmx2g -Xlog:gc:file=" + heapLog);
                KafkaSink sink = weir.sink();
                Viewer viewer = new Viewer(weir.url(), FABRIC)) {
            Run run = new Run(fabric, sink, viewer);
            long warmUp = run.introduce();
            long first = warmUp + WARM_UP_SECONDS * Nanos.PER_SECOND;
            run.sweepOnTime(warmUp, WARM_UP_SECONDS);

            Spent before = Spent.soFar(weir, heapLog);
            double worstLag = run.sweepOnTime(first, seconds);
            viewer.await(first + (seconds - 1) * Nanos.PER_SECOND);
            int stored = run.storedOfLast(seconds);
            Spent perSweep = Spent.soFar(weir, heapLog).perSweepSince(before, seconds);
            return new Result(
                    fabric.ports(),
                    viewer.diagnosis(),
                    run.latencies(first, seconds),
                    run.latencies(warmUp, WARM_UP_SECONDS)[WARM_UP_SECONDS - 1],
                    viewer.shownSince(first),
                    stored,
                    worstLag,
                    HeapLog.read(heapLog),
                    perSweep);
        }
    }

    /** Sends as a collector does, and keeps count. */
    private static final class Run {
        private final SweepEncoder encoder = new SweepEncoder(
                FABRIC, new Origin("benchmark", "simulator", Provenance.SIMULATED), RoutingMode.STATIC);
        private final BusyFabric fabric;
        private final KafkaSink sink;
        private final Viewer viewer;
        private final List<Long> messagesThroughSweep = new ArrayList<>();
        private long messages;

        Run(BusyFabric fabric, KafkaSink sink, Viewer viewer) {
            this.fabric = fabric;
            this.sink = sink;
            this.viewer = viewer;
        }

        /** Has Weir take in the cables, the tables and a first frame. Returns the next whole second. */
        long introduce() throws IOException, InterruptedException {
            long first = nextSecond();
            for (int sweep = 0; viewer.servedNanos(first).isEmpty(); sweep++) {
                if (sweep == MAX_INTRODUCTIONS) {
                    throw new IOException("The API served no frame after " + sweep + " sweeps");
                }
                long slot = nextSecond();
                TimeUnit.NANOSECONDS.sleep(slot - Nanos.now());
                send(slot);
                TimeUnit.SECONDS.sleep(1);
            }
            return nextSecond();
        }

        /** Skips no slot, so a late generator adds to the latency. Returns the writer's worst lag, in sweeps. */
        double sweepOnTime(long firstSlot, int sweeps) throws IOException, InterruptedException {
            List<CompletableFuture<Double>> lags = new ArrayList<>();
            for (int sweep = 0; sweep < sweeps; sweep++) {
                long slot = firstSlot + sweep * Nanos.PER_SECOND;
                TimeUnit.NANOSECONDS.sleep(slot - Nanos.now());
                int sent = send(slot);
                if (sweep % SWEEPS_PER_SCRAPE == 0) {
                    long sentSoFar = messages;
                    lags.add(CompletableFuture.supplyAsync(() -> Math.max(0, sentSoFar - written()) / sent));
                }
            }
            return lags.stream().mapToDouble(CompletableFuture::join).max().orElseThrow();
        }

        /** How many of the last sweeps the writer's count of messages covers, after a short wait for it. */
        int storedOfLast(int sweeps) throws InterruptedException {
            for (int waited = 0; waited < STORING_SECONDS && written() < messages; waited++) {
                TimeUnit.SECONDS.sleep(1);
            }
            double written = written();
            return (int) messagesThroughSweep.stream()
                    .skip(messagesThroughSweep.size() - (long) sweeps)
                    .filter(through -> through <= written)
                    .count();
        }

        double[] latencies(long firstSlot, int sweeps) {
            return LongStream.range(0, sweeps)
                    .map(sweep -> firstSlot + sweep * Nanos.PER_SECOND)
                    .mapToDouble(
                            slot -> Nanos.toSeconds(viewer.servedNanos(slot).orElseThrow() - slot))
                    .sorted()
                    .toArray();
        }

        private int send(long slot) throws IOException, InterruptedException {
            List<Message> sweep = encoder.encode(fabric.sweep(slot));
            sink.send(sweep);
            messages += sweep.size();
            messagesThroughSweep.add(messages);
            return sweep.size();
        }

        private double written() {
            try {
                Matcher sample = WRITTEN.matcher(viewer.text("/metrics"));
                if (!sample.find()) {
                    throw new IOException("/metrics does not count the stored messages");
                }
                return Double.parseDouble(sample.group(1));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException("Cannot read the writer's progress", e);
            }
        }

        private static long nextSecond() {
            return (Nanos.now() / Nanos.PER_SECOND + 1) * Nanos.PER_SECOND;
        }
    }
}

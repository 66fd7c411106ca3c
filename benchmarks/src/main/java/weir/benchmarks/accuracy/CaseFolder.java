package weir.benchmarks.accuracy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import weir.analytics.report.FabricSettings;
import weir.benchmarks.dumps.ToolOutput;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.export.OpenSmTables;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;

/** A recording with its truth, laid out and named as docs/benchmarks.md says. */
public record CaseFolder(Path path) {
    static final int INTERVAL_SECONDS = 10;

    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);
    private static final DateTimeFormatter SWEEP_FILE =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z.perfquery'", Locale.ROOT);
    private static final String CABLES = "topology.txt";
    private static final String SWEEPS = "sweeps";
    private static final String TABLES = "routes.lfts";
    private static final String JOBS = "jobs.txt";
    private static final String FLOWS = "true-flows.csv";
    private static final String TRUTH = "truth.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The recordings in a folder, by name. */
    public static List<CaseFolder> in(Path parent) throws IOException {
        try (Stream<Path> paths = Files.list(parent)) {
            return paths.sorted()
                    .map(CaseFolder::new)
                    .filter(CaseFolder::isWhole)
                    .toList();
        }
    }

    public String name() {
        return path.getFileName().toString();
    }

    /** The truth is written last. */
    public boolean isWhole() {
        return Files.exists(path.resolve(TRUTH));
    }

    public boolean hasTables() {
        return Files.exists(path.resolve(TABLES));
    }

    /** Whether other tables are the cure, and the advice is therefore judged. */
    public boolean needsAdvice() {
        return hasTables() && (says("collide") || says("shuffled"));
    }

    public boolean hasCongestionControl() {
        return says("ecn");
    }

    public RoutingMode mode() {
        return says("adaptive") ? RoutingMode.ADAPTIVE : says("roce") ? RoutingMode.ECMP : RoutingMode.STATIC;
    }

    private boolean says(String word) {
        return ("-" + name() + "-").contains("-" + word + "-");
    }

    /** As the commands read it from {@code --topology}, {@code --counters}, {@code --jobs} and {@code --routes}. */
    Recording recording(boolean withTables) {
        Contents recorded = read(first(SWEEPS, "stats.csv.gz", "stats.csv"));
        Contents cabled = read(first(CABLES, "edges.txt")).asCables();
        ForwardingTables tables = withTables ? read(TABLES).tables() : ForwardingTables.NONE;
        JobList jobs = read(JOBS).jobs();
        List<Sweep> sweeps = recorded.sweeps(cabled.topology(), System.err::println).stream()
                .map(sweep -> sweep.with(sweep.state().with(tables).with(jobs)))
                .toList();
        return new Recording(sweeps, recorded.provenance(), FileSettings.of(recorded))
                .with(FabricSettings.routed(mode(), null));
    }

    KnownTruth truth() throws IOException {
        return JSON.readValue(path.resolve(TRUTH).toFile(), KnownTruth.class);
    }

    Demand trueFlows(Topology topology) {
        return read(FLOWS).sheets().demand().resolve(topology, new Hosts(topology, FabricSettings.NONE.hostRule()));
    }

    void write(
            Topology topology,
            List<String> sweeps,
            ForwardingTables tables,
            List<Job> jobs,
            Demand flows,
            KnownTruth truth)
            throws IOException {
        Path counters = Files.createDirectories(path.resolve(SWEEPS));
        for (int sweep = 0; sweep < sweeps.size(); sweep++) {
            String file = SWEEP_FILE.format(START.plusSeconds((long) sweep * INTERVAL_SECONDS));
            Files.writeString(counters.resolve(file), sweeps.get(sweep));
        }
        Files.writeString(path.resolve(CABLES), ToolOutput.ibnetdiscover(topology));
        if (!tables.isEmpty()) {
            try (Writer out = Files.newBufferedWriter(path.resolve(TABLES))) {
                OpenSmTables.write(topology, tables, out);
            }
        }
        List<String> queue = new ArrayList<>(List.of("JOBID|NAME|NODELIST"));
        jobs.forEach(job -> queue.add(job.id() + "|" + job.name() + "|" + String.join(",", job.hosts())));
        Files.write(path.resolve(JOBS), queue);
        List<String> sheet = new ArrayList<>(List.of("source,destination,gbps,job"));
        for (int flow = 0; flow < flows.size(); flow++) {
            sheet.add(String.join(
                    ",",
                    topology.node(topology.source(flows.source(flow))).name(),
                    topology.node(topology.source(flows.destination(flow))).name(),
                    Double.toString(flows.gbps(flow)),
                    flows.jobs().get(flows.job(flow))));
        }
        Files.write(path.resolve(FLOWS), sheet);
        JSON.writerWithDefaultPrettyPrinter().writeValue(path.resolve(TRUTH).toFile(), truth);
    }

    private String first(String... files) {
        return Stream.of(files)
                .filter(file -> Files.exists(path.resolve(file)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(path + " has none of " + List.of(files)));
    }

    private Contents read(String file) {
        return Dumps.read(List.of(path.resolve(file)));
    }
}

package weir.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** Runs the benchmarks that the arguments name, or all of them. */
public final class Benchmarks {
    private static final List<Benchmark> ALL = List.of(
            new ReadBenchmark(),
            new SweepBenchmark(),
            new AnalysisBenchmark(),
            new TablesBenchmark(),
            new GuardBenchmark(),
            new HostBenchmark(),
            new QueriesBenchmark(),
            new StorageBenchmark(),
            new PageBenchmark(),
            new ScaleBenchmark(),
            new SimulatorBenchmark(),
            new AccuracyBenchmark(),
            new AlertsBenchmark());

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        List<String> known = ALL.stream().map(Benchmark::name).toList();
        List<String> chosen = args.length == 0 ? known : List.of(args);
        if (!known.containsAll(chosen)) {
            System.err.println("The benchmarks are: " + String.join(" ", known));
            System.exit(2);
        }
        Figures figures = new Figures(System.out);
        for (String name : chosen) {
            Path scratch = Files.createTempDirectory("weir-benchmark");
            try {
                ALL.get(known.indexOf(name)).run(scratch, figures);
            } finally {
                PathUtils.deleteDirectory(scratch);
            }
        }
    }
}

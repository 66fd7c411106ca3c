package weir.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import weir.benchmarks.dumps.ToolOutput;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.export.OpenSmTables;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** Reads the cables and tables of 8,192 adapters, each in a new JVM, against only splitting the file into lines. */
final class ReadBenchmark implements Benchmark {
    @Override
    public String name() {
        return "read";
    }

    /** A three-level tree of 32-port switches: 8,192 adapters, 1,280 switches. */
    static Topology largeTree() {
        return FatTree.threeLevel(32, 16, 16, 16, 16).adaptersPerHost(8).build();
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        Topology topology = largeTree();
        Path cables = Files.writeString(scratch.resolve("cables.txt"), ToolOutput.ibnetdiscover(topology));
        Path tables = scratch.resolve("tables.txt");
        try (Writer out = Files.newBufferedWriter(tables)) {
            OpenSmTables.write(topology, UpDownTables.of(topology), out);
        }
        for (Path file : List.of(cables, tables)) {
            String what = "Reading " + file.getFileName() + " (" + (Files.size(file) >> 20) + " MiB)";
            // One run of a second is too noisy to judge by.
            int runs = file.equals(cables) ? 5 : 1;
            List<String> weir = medianRun("weir", file, runs);
            List<String> lines = medianRun("lines", file, runs);
            figures.compare(
                    what + ": " + weir.get(2),
                    Double.parseDouble(weir.get(0)),
                    "Splitting it into lines",
                    Double.parseDouble(lines.get(0)),
                    "s");
            figures.compare(
                    "The process's peak memory",
                    Double.parseDouble(weir.get(1)),
                    "The same",
                    Double.parseDouble(lines.get(1)),
                    "MB");
        }
    }

    private static List<String> medianRun(String reader, Path file, int runs) throws IOException {
        List<List<String>> results = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            // As ./weir runs inspect.
            results.add(NewJvm.run(List.of("-XX:TieredStopAtLevel=1"), ReadBenchmark.class, reader, file.toString()));
        }
        results.sort(Comparator.comparingDouble(result -> Double.parseDouble(result.get(0))));
        return results.get(runs / 2);
    }

    /** Prints the seconds, the peak resident megabytes, and what was found. */
    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[1]);
        StringBuilder found = new StringBuilder();
        System.out.println(Figures.seconds(() -> found.append(args[0].equals("weir") ? read(file) : countLines(file))));
        System.out.println(NewJvm.peakMegabytes());
        System.out.println(found);
    }

    private static String read(Path file) {
        Contents contents = Dumps.read(List.of(file));
        if (!contents.warnings().isEmpty()) {
            throw new IllegalStateException(contents.warnings().toString());
        }
        return contents.topology().cables().size() + " cables, "
                + contents.tables().entryCount() + " entries";
    }

    private static String countLines(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.mapToLong(String::length).sum() + " characters";
        }
    }
}

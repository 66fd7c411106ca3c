package weir.cli.simulation;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.cli.output.ExitStatus;
import weir.cli.output.OutputFile;
import weir.cli.output.ProgressLines;
import weir.cli.output.Terminal;
import weir.fabric.tpr.RegionBounds;
import weir.formats.UnusableInputException;
import weir.json.Json;
import weir.json.simulation.BoundSearchJson;
import weir.json.simulation.StudyJson;
import weir.simulator.experiment.Schedule;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Shapes;
import weir.simulator.study.BoundSearch;
import weir.simulator.study.Study;
import weir.simulator.study.Testbed;

@Command(
        name = "study",
        sortOptions = false,
        description = "Reruns the TPR study, five routings on eight traffic patterns, and judges its claims.",
        footer = {
            "%nExamples:",
            "  weir simulate study --out study/",
            "  weir simulate study --network cascade:8x3,9",
            "  weir simulate study --search-bounds"
        })
final class StudyCommand implements Callable<Integer> {
    @Option(names = "--out", paramLabel = "DIR", description = "A folder for study.svg, study.csv and study.json.")
    private @Nullable Path out;

    @Option(
            names = "--network",
            paramLabel = "N",
            description = "A Cascade group (default: cascade, the published one, which takes minutes).")
    private String network = "cascade";

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same result (default: 1).")
    private long seed = 1;

    @ArgGroup
    private Task task = new Task();

    @Mixin
    private Terminal terminal;

    /** The search runs TPR alone and on a schedule of its own, so it excludes the study's settings. */
    private static final class Task {
        @Option(
                names = "--search-bounds",
                description = "Search for TPR's region bounds instead. --out then gets bounds.json.")
        private boolean searchBounds;

        @ArgGroup(exclusive = false)
        private Tuning tuning = new Tuning();
    }

    private static final class Tuning {
        @Option(
                names = "--threshold",
                paramLabel = "T",
                description = "The T of UGAL-L, UGAL-G, piggyback and progressive routing (default: 2).")
        private int threshold = RoutingChoice.DEFAULT_THRESHOLD;

        @Option(
                names = "--cycles",
                paramLabel = "N",
                description = "Each run warms up for N cycles, and measures for as many (default: 250).")
        private int cycles = 250;
    }

    @Override
    public Integer call() throws IOException {
        Testbed testbed = new Testbed(Shapes.parse(network), new ProgressLines(terminal)::report);
        if (task.searchBounds) {
            search(testbed);
        } else {
            study(testbed, task.tuning);
        }
        return ExitStatus.DONE;
    }

    private void study(Testbed testbed, Tuning tuning) throws IOException {
        Study.Settings settings = new Study.Settings(
                tuning.threshold, RegionBounds.DEFAULT, new Schedule(tuning.cycles, tuning.cycles), seed);
        Optional<OutputFile> svg = file("study.svg");
        Optional<OutputFile> csv = file("study.csv");
        Optional<OutputFile> json = file("study.json");
        StudyJson report = StudyJson.of(testbed.group().name(), settings, Study.run(testbed, settings));
        terminal.result(report, text -> StudyText.describe(report, text));
        save(svg, StudyPlot.of(report).svg());
        save(csv, report.toCsv());
        save(json, document(report));
    }

    private void search(Testbed testbed) throws IOException {
        Optional<OutputFile> json = file("bounds.json");
        BoundSearchJson report = BoundSearchJson.of(testbed.group().name(), seed, new BoundSearch(testbed).run(seed));
        terminal.result(report, text -> StudyText.describe(report, text));
        save(json, document(report));
    }

    /** Tried before the runs, so that a wrong folder does not cost them. */
    private Optional<OutputFile> file(String name) {
        if (out == null) {
            return Optional.empty();
        }
        try {
            Files.createDirectories(out);
        } catch (FileAlreadyExistsException e) {
            throw new UnusableInputException("Cannot write to " + out + ": it is not a folder.");
        } catch (IOException e) {
            throw new UnusableInputException("Cannot make the folder " + out + " (" + e + ").");
        }
        return Optional.of(OutputFile.at(out.resolve(name), "--out", terminal));
    }

    private void save(Optional<OutputFile> file, String content) throws IOException {
        if (file.isPresent()) {
            file.get().replace(writer -> writer.write(content));
            terminal.note("Wrote " + file.get().name());
        }
    }

    private static String document(Object report) throws IOException {
        return Json.configure(new ObjectMapper()).writeValueAsString(report) + "\n";
    }
}

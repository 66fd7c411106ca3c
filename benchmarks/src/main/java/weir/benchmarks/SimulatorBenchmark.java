package weir.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Setup;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/**
 * The flit-level model on dragonflies under uniform traffic at half load. CPU time is the whole process's, with the
 * JVM's start and its compilers. The variable BOOKSIM may hold a command that runs the same case in BookSim.
 */
final class SimulatorBenchmark implements Benchmark {
    private static final String SMALL = "dragonfly:4,8,4";
    private static final int SMALL_TERMINALS = 1056;
    private static final String LARGE = "dragonfly:8,16,8";
    private static final double LOAD = 0.5;
    private static final String SPEED = "thousand packets a CPU second";

    @Override
    public String name() {
        return "simulator";
    }

    @Override
    public void run(Path scratch, Figures figures) throws IOException {
        double[] small = inNewJvm(SMALL);
        String bookSim = System.getenv("BOOKSIM");
        if (bookSim != null) {
            figures.compare("Simulating 1,056 terminals", small[0], "BookSim", bookSimSpeed(bookSim), SPEED);
        }
        double[] large = inNewJvm(LARGE);
        figures.compare("Simulating 16,512 terminals", large[0], "1,056 terminals", small[0], SPEED);
        figures.compare("The process's peak memory", large[1], "The same", small[1], "MB");
    }

    private static double[] inNewJvm(String network) throws IOException {
        return NewJvm.run(List.of("-XX:MaxRAMPercentage=50"), SimulatorBenchmark.class, network).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Credits BookSim with its steady rate in every cycle, the first and the last too. */
    private static double bookSimSpeed(String command) throws IOException {
        String output = String.join("\n", NewJvm.output(List.of("bash", "-c", command + "\ntimes")));
        double cycles =
                Double.parseDouble(last(output, "Time taken is (\\d+) cycles").group(1));
        double rate = Double.parseDouble(
                last(output, "Accepted packet rate average = ([\\d.]+)").group(1));
        MatchResult userTime = last(output, "(?m)^(\\d+)m([\\d.]+)s ");
        double seconds = 60 * Double.parseDouble(userTime.group(1)) + Double.parseDouble(userTime.group(2));
        return cycles * rate * SMALL_TERMINALS / seconds / 1e3;
    }

    private static MatchResult last(String output, String regex) {
        return Pattern.compile(regex)
                .matcher(output)
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new IllegalStateException("BOOKSIM printed nothing like " + regex));
    }

    /** Prints thousands of packets for each CPU second, and the peak resident megabytes. */
    public static void main(String[] args) throws IOException {
        Routings routings = new Routings(Shapes.parse(args[0]));
        RouterModel model = routings.defaultModel(Algorithm.MIN);
        Routing routing = routings.build(RoutingChoice.of(Algorithm.MIN), model);
        Outcome outcome = new Setup(routings.shape(), routing, model, Patterns.parse("uniform", routings.shape(), 1), 1)
                .trial(LOAD, 1)
                .run();
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
        System.out.println((double) outcome.packets() / (double) cpu.toMillis());
        System.out.println(NewJvm.peakMegabytes());
    }
}

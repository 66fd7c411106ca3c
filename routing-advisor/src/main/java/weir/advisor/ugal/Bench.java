package weir.advisor.ugal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import weir.advisor.Progress;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.Thresholds;
import weir.simulator.experiment.Outcome;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.Routing;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;

/** Measures settings on one schedule and one list of seeds, side by side, and none of them twice. */
final class Bench {
    private final UgalRequest request;
    private final Routings routings;
    private final Schedule schedule;
    private final long[] seeds;
    private final Parallel parallel;
    private final Progress progress;
    private final Map<RoutingChoice, SeededRuns> known = new HashMap<>();
    private String step = "";
    private int runsBeforeStep;
    private int expectedRuns = 1;

    private record Run(Outcome outcome, RegionCensus census) {}

    Bench(
            UgalRequest request,
            Routings routings,
            Schedule schedule,
            long[] seeds,
            Parallel parallel,
            Progress progress) {
        this.request = request;
        this.routings = routings;
        this.schedule = schedule;
        this.seeds = seeds.clone();
        this.parallel = parallel;
        this.progress = progress;
    }

    /** A bench with the same seeds. */
    Bench on(Schedule other) {
        return new Bench(request, routings, other, seeds, parallel, progress);
    }

    /** Names the work that follows, for whoever hears of the progress. */
    void begin(String name, int expectedSettings) {
        step = name;
        runsBeforeStep = runs();
        expectedRuns = expectedSettings * seeds.length;
        progress.reached(step, 0);
    }

    int runs() {
        return known.size() * seeds.length;
    }

    SeededRuns measure(RoutingChoice setting) {
        return measure(List.of(setting)).get(0);
    }

    List<SeededRuns> measure(List<RoutingChoice> settings) {
        List<RoutingChoice> wanted = settings.stream().map(this::asTable).toList();
        List<RoutingChoice> missing = wanted.stream()
                .distinct()
                .filter(each -> !known.containsKey(each))
                .toList();
        List<Callable<Run>> tasks = new ArrayList<>();
        for (RoutingChoice setting : missing) {
            Routing routing = routings.build(setting, request.model());
            Arrays.stream(seeds).forEach(seed -> tasks.add(() -> run(routing, seed)));
        }
        List<Run> runs = runAll(tasks);
        for (int i = 0; i < missing.size(); i++) {
            known.put(missing.get(i), measurement(runs.subList(i * seeds.length, (i + 1) * seeds.length)));
        }
        return wanted.stream()
                .map(each -> Objects.requireNonNull(known.get(each)))
                .toList();
    }

    /** A threshold routes just as the table that has it nine times, so one run serves both and counts the regions. */
    private RoutingChoice asTable(RoutingChoice setting) {
        Algorithm algorithm = setting.algorithm();
        if (algorithm.usesRegions()) {
            return request.with(setting.thresholdsFor(request.model()));
        }
        return algorithm.usesThreshold() && algorithm != Algorithm.UGAL_G
                ? request.with(Thresholds.uniform(setting.threshold()))
                : setting;
    }

    private List<Run> runAll(List<Callable<Run>> tasks) {
        int done = runs() - runsBeforeStep;
        return parallel.fitting(request.shape().network(), request.model())
                .all(tasks, part -> progress.reached(step, Math.min(1, (done + part * tasks.size()) / expectedRuns)));
    }

    private Run run(Routing routing, long seed) {
        int filling = Math.min(schedule.warmUp(), 2 * request.model().impactWindow());
        RegionCensus census = new RegionCensus(routing, request.inForce().bounds(), (long)
                (filling * request.flitsPerCycle() / request.packetFlits()));
        Trial trial = new Trial(
                request.shape().network(),
                census,
                request.model(),
                request.pattern(),
                request.load(),
                request.packetFlits(),
                schedule,
                seed);
        return new Run(trial.run(), census);
    }

    private static SeededRuns measurement(List<Run> runs) {
        return new SeededRuns(
                runs.stream().map(Run::outcome).toList(),
                Region.ALL.stream()
                        .map(region -> runs.stream()
                                .collect(Collectors.averagingDouble(
                                        run -> run.census().share(region))))
                        .toList());
    }
}

package weir.advisor.ugal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import weir.advisor.AdviceException;
import weir.advisor.Progress;
import weir.advisor.ugal.UgalAdvice.Setting;
import weir.fabric.tpr.Thresholds;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Schedule;
import weir.simulator.flit.Engine;
import weir.simulator.flit.Network;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;

/**
 * Searches a threshold and a table, and then measures them, the published table and the setting in force on fresh
 * seeds. The burden of proof lies on the change: a table must beat the published one, and a setting the one in force.
 * It takes 40 to 120 runs, whose length the {@link RunSchedule} suits to the network.
 */
public final class UgalAdvisor {
    /** The least gain over the best threshold for which a table is recommended. */
    private static final double WORTH_A_TABLE = 0.01;

    private UgalAdvisor() {}

    /**
     * Refuses, without simulating, what {@link #advise} would refuse.
     *
     * @throws AdviceException if there is no detour or no traffic, or the runs would take too long
     * @throws weir.simulator.SimulationException if the network cannot have these routers or routings
     */
    public static void check(UgalRequest request) {
        plan(request, new Routings(request.shape()));
    }

    public static UgalAdvice advise(UgalRequest request, Progress progress) {
        return advise(request, Parallel.onAllCores(), progress);
    }

    public static UgalAdvice advise(UgalRequest request, Parallel parallel, Progress progress) {
        Routings routings = new Routings(request.shape());
        RunSchedule plan = plan(request, routings);
        SplittableRandom seeds = new SplittableRandom(request.seed());
        BiFunction<Schedule, Integer, Bench> bench = (schedule, count) ->
                new Bench(request, routings, schedule, seeds.longs(count).toArray(), parallel, progress);
        Bench screening = bench.apply(plan.screening(), 1);
        Bench playoff = bench.apply(plan.full(), plan.playoffSeeds());
        Bench fresh = bench.apply(plan.full(), plan.freshSeeds());

        ThresholdAxis scale = ThresholdAxis.of(request.portFlits(), plan.farthestHops());
        ThresholdSearch search = new ThresholdSearch(request, plan, scale, screening, playoff);
        int threshold = search.find();
        Thresholds tuned = new TableSearch(request, plan, scale, screening).find(threshold);

        fresh.begin("measuring on fresh seeds", Setting.values().length);
        Thresholds published = Thresholds.published(request.portFlits());
        fresh.measure(
                List.of(request.inForce(), request.with(threshold), request.with(tuned), request.with(published)));
        SeededRuns ofThreshold = fresh.measure(request.with(threshold));
        // Where the load can be carried, a rival is called saturated only after its buffers have had time to fill.
        Optional<Bench> patient = plan.patient(request.portFlits())
                .filter(unused -> ofThreshold.saturatedRuns() == 0)
                .map(fresh::on);
        SeededRuns before = settled(request.inForce(), fresh, patient);
        SeededRuns ofPublished = settled(request.with(published), fresh, patient);
        Thresholds table = Stream.of(tuned, Thresholds.uniform(threshold))
                .filter(each -> PairedGain.of(ofPublished, fresh.measure(request.with(each)))
                        .confirmed())
                .min(Comparator.comparing(each -> fresh.measure(request.with(each)), SeededRuns.BEST_FIRST))
                .orElse(published);

        SeededRuns ofTable = table.equals(published) ? ofPublished : fresh.measure(request.with(table));
        boolean needsTable = needsTable(before, ofThreshold, ofTable);
        PairedGain gain = PairedGain.of(before, needsTable ? ofTable : ofThreshold);
        Setting better = needsTable ? Setting.BEST_TABLE : Setting.BEST_THRESHOLD;
        return new UgalAdvice(
                request,
                threshold,
                table,
                Map.of(
                        Setting.IN_FORCE, before,
                        Setting.BEST_THRESHOLD, ofThreshold,
                        Setting.BEST_TABLE, ofTable,
                        Setting.PUBLISHED_TABLE, ofPublished),
                gain.confirmed() ? better : Setting.IN_FORCE,
                gain,
                search.curve(),
                plan.full(),
                screening.runs()
                        + playoff.runs()
                        + fresh.runs()
                        + patient.map(Bench::runs).orElse(0));
    }

    private static SeededRuns settled(RoutingChoice setting, Bench fresh, Optional<Bench> patient) {
        SeededRuns first = fresh.measure(setting);
        if (first.saturatedRuns() == 0 || patient.isEmpty()) {
            return first;
        }
        patient.get().begin("checking saturation with a longer warm-up", 1);
        return patient.get().measure(setting);
    }

    /** A threshold is the simpler thing to apply, so the table must beat it, or be alone in beating what is in force. */
    private static boolean needsTable(SeededRuns before, SeededRuns threshold, SeededRuns table) {
        boolean thresholdGains = PairedGain.of(before, threshold).confirmed();
        boolean tableGains = PairedGain.of(before, table).confirmed();
        PairedGain further = PairedGain.of(threshold, table);
        return thresholdGains == tableGains
                ? further.confirmed() && further.share().mean() >= WORTH_A_TABLE
                : tableGains;
    }

    private static RunSchedule plan(UgalRequest request, Routings routings) {
        Network network = request.shape().network();
        if (network.exits().length < 3) {
            throw new AdviceException(request.shape().name()
                    + " has no detours to choose: they need a third router with terminals to go by.");
        }
        RunSchedule plan = RunSchedule.of(request);
        for (RoutingChoice choice : List.of(request.inForce(), request.with(Thresholds.PUBLISHED))) {
            Engine.check(network, routings.build(choice, request.model()), request.model());
        }
        return plan;
    }
}

package weir.analytics.demand;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;

/** Turns the groups' flows into a demand. Flows from or to other ports than {@link DemandEstimate#ends} are left out. */
final class WantedFlows {
    private final Observed period;
    private final SortedMap<Integer, Guess> guesses;
    private final BitSet ends;
    private final Map<Integer, Map<Integer, Double>> growth = new HashMap<>();

    WantedFlows(Observed period, SortedMap<Integer, Guess> guesses) {
        this.period = period;
        this.guesses = guesses;
        ends = DemandEstimate.ends(period.window().topology());
        guesses.forEach((group, guess) -> growth.put(
                group, Wanting.growth(period.window(), period.groups().get(group), guess.footprint())));
    }

    Demand of(Map<Integer, Flows> byGroup) {
        Demand.Builder wanted = new Demand.Builder();
        byGroup.forEach((group, flows) -> kept(flows)
                .forEach(flow -> wanted.add(
                        flows.source(flow),
                        flows.destination(flow),
                        flows.part(flow)
                                * period.sentGbps(group)
                                * growth.getOrDefault(group, Map.of()).getOrDefault(flows.source(flow), 1.0),
                        period.groups().get(group).id())));
        return wanted.build();
    }

    DemandEstimate estimate(IntToDoubleFunction fitOfGroup, double fit, List<Demand> otherOrders) {
        Map<Integer, Flows> byGroup = new TreeMap<>();
        DoubleStream.Builder delivered = DoubleStream.builder();
        List<DemandEstimate.JobTraffic> jobs = new ArrayList<>();
        List<DemandEstimate.JobTraffic> withoutFlows = new ArrayList<>();
        guesses.forEach((index, guess) -> {
            Senders group = period.groups().get(index);
            Flows flows = guess.flows();
            byGroup.put(index, flows);
            kept(flows).forEach(flow -> delivered.add(flows.part(flow) * period.sentGbps(index)));
            if (group.links().anyMatch(ends::get)) {
                (kept(flows).findAny().isPresent() ? jobs : withoutFlows)
                        .add(new DemandEstimate.JobTraffic(
                                group.id(),
                                group.listed(),
                                guess.pattern(),
                                fitOfGroup.applyAsDouble(index),
                                period.sentGbps(index)));
            }
        });
        jobs.addAll(withoutFlows);
        return new DemandEstimate(
                period.window().topology(), of(byGroup), delivered.build().toArray(), jobs, fit, otherOrders);
    }

    private IntStream kept(Flows flows) {
        return IntStream.range(0, flows.size())
                .filter(flow -> ends.get(flows.source(flow)) && ends.get(flows.destination(flow)));
    }
}

package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.analytics.Series;
import weir.analytics.frame.Window;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/**
 * Estimates a traffic matrix from link loads. What each adapter sends is measured, so only the receivers are sought.
 *
 * <ol>
 *   <li>A group of senders whose timing differs from the others' gets its own footprint by {@link Regression}. If one
 *       of the usual collectives matches that, it is taken; otherwise {@link PairFit} finds the pairs.
 *   <li>The other groups, which are steady or move in step, take in turn the collective that best explains the load
 *       that is left. Nothing else can be told of them, so a poor match is a poor fit.
 * </ol>
 *
 * <p>Flows from or to other ports than {@link DemandEstimate#ends} take part in the fit, and are left out of the result.
 *
 * <p>The cost is that of walking every pair's route, for at most some 600,000 pairs a pattern.
 */
public final class DemandEstimator {
    private static final double CLEAR_MATCH = 0.97;
    private static final double TIE = 1e-3;
    private static final int TURNS = 5;
    private static final List<CollectivePattern> USUAL =
            List.copyOf(EnumSet.complementOf(EnumSet.of(CollectivePattern.FITTED)));

    private record Guess(CollectivePattern pattern, Flows flows, Footprint footprint) {}

    private record Choice(Guess guess, double fit) {}

    private final List<Observed> periods;
    private final Observed latest;
    private final Topology topology;
    private final CollectiveFlows collectives;
    private final Map<Integer, Choice> choices = new TreeMap<>();
    private final double[] unexplainedGbps;

    private DemandEstimator(List<Observed> latestFirst) {
        periods = latestFirst;
        latest = latestFirst.get(0);
        topology = latest.window().topology();
        collectives = new CollectiveFlows(latest.window(), latest.groups());
        unexplainedGbps = latest.loadGbps();
    }

    /** @param periods oldest first. The last is estimated, and those before it on the same cables add evidence. */
    public static DemandEstimate estimate(List<Evidence> periods, Hosts hosts) {
        Topology topology = periods.get(periods.size() - 1).window().topology();
        List<Observed> latestFirst = new ArrayList<>();
        periods.stream()
                .filter(period -> period.window().topology().equals(topology))
                .forEach(period -> latestFirst.add(0, new Observed(period, hosts)));
        return new DemandEstimator(latestFirst).estimate();
    }

    private DemandEstimate estimate() {
        List<Integer> steady = new ArrayList<>();
        for (int group = 0; group < latest.groups().size(); group++) {
            Optional<Footprint> own = latest.separated(group);
            Choice choice = own.isPresent() ? match(latest.groups().get(group)) : null;
            if (choice != null && choice.fit() >= DemandEstimate.TRUSTED_FIT) {
                choices.put(group, choice);
                choice.guess().footprint().addTo(unexplainedGbps, -latest.sentGbps(group));
            } else {
                steady.add(group);
            }
        }
        explainTogether(steady);
        return result();
    }

    private Choice match(Senders group) {
        List<PairFit.Sighting> sightings = periods.stream()
                .flatMap(period ->
                        period
                                .separated(group)
                                .map(footprint -> new PairFit.Sighting(footprint, period.routes()))
                                .stream())
                .toList();
        Choice best = null;
        for (CollectivePattern pattern : USUAL) {
            Choice choice = judge(guess(pattern, collectives.flows(group, pattern)), sightings);
            if (choice.fit() >= CLEAR_MATCH) {
                return choice;
            }
            best = best == null || choice.fit() > best.fit() ? choice : best;
        }
        double total = group.links()
                .mapToDouble(link -> group.meanGbps(latest.window(), link))
                .sum();
        IntToDoubleFunction part = link -> group.meanGbps(latest.window(), link) / total;
        Choice fitted = judge(guess(CollectivePattern.FITTED, PairFit.byHost(group, part, sightings)), sightings);
        if (fitted.fit() < CLEAR_MATCH || fitted.guess().flows().size() == 0) {
            fitted = judge(guess(CollectivePattern.FITTED, PairFit.byAdapter(group, part, sightings)), sightings);
        }
        // Free pairs fit noise too, so they must do clearly better than a collective.
        return best != null && fitted.fit() - best.fit() < 1 - CLEAR_MATCH ? best : fitted;
    }

    private Guess guess(CollectivePattern pattern, Flows flows) {
        return new Guess(pattern, flows, flows.footprint(latest.routes()));
    }

    private Choice judge(Guess guess, List<PairFit.Sighting> sightings) {
        return new Choice(
                guess,
                sightings.stream()
                        .mapToDouble(seen -> (seen.routes().equals(latest.routes())
                                        ? guess.footprint()
                                        : guess.flows().footprint(seen.routes()))
                                .overlap(seen.footprint(), topology))
                        .average()
                        .orElse(0));
    }

    private void explainTogether(List<Integer> groups) {
        Map<Integer, List<Guess>> options = new TreeMap<>();
        groups.forEach(group -> options.put(
                group,
                USUAL.stream()
                        .map(pattern ->
                                guess(pattern, collectives.flows(latest.groups().get(group), pattern)))
                        .filter(guess -> guess.flows().size() > 0)
                        .toList()));
        options.values().removeIf(List::isEmpty);
        // Taking turns finds only a local best, so it starts once from the usual pattern and once from the vaguest.
        double before = Series.dot(unexplainedGbps, unexplainedGbps);
        Settled usual = settle(options, guesses -> guesses.get(0));
        Settled vague = settle(options, guesses -> guesses.get(guesses.size() - 1));
        Map<Integer, Guess> taken = (usual.error() <= vague.error() + TIE * TIE * before ? usual : vague).taken();
        taken.forEach((group, guess) -> explain(group, guess, 1));
        taken.forEach((group, guess) -> choices.put(group, new Choice(guess, fitOn(guess.footprint()))));
    }

    private record Settled(Map<Integer, Guess> taken, double error) {}

    /** Leaves the unexplained load as it was. */
    private Settled settle(Map<Integer, List<Guess>> options, Function<List<Guess>, Guess> start) {
        Map<Integer, Guess> taken = new TreeMap<>();
        options.forEach((group, guesses) -> taken.put(group, start.apply(guesses)));
        taken.forEach((group, guess) -> explain(group, guess, 1));
        for (int turn = 0; turn < TURNS; turn++) {
            taken.replaceAll((group, guess) -> {
                explain(group, guess, -1);
                Guess better = best(options.getOrDefault(group, List.of(guess)), latest.sentGbps(group));
                explain(group, better, 1);
                return better;
            });
        }
        Settled settled = new Settled(taken, Series.dot(unexplainedGbps, unexplainedGbps));
        taken.forEach((group, guess) -> explain(group, guess, -1));
        return settled;
    }

    /** Under regular tables several patterns can load the links alike. Then the more usual one, listed first, stands. */
    private Guess best(List<Guess> guesses, double gbps) {
        double[] errors = guesses.stream()
                .mapToDouble(guess -> addedError(guess.footprint(), gbps))
                .toArray();
        double least = Arrays.stream(errors).min().orElseThrow();
        return guesses.get(IntStream.range(0, errors.length)
                .filter(i -> errors[i] <= least + TIE * Math.abs(least))
                .findFirst()
                .orElse(0));
    }

    private void explain(int group, Guess guess, int sign) {
        guess.footprint().addTo(unexplainedGbps, -sign * latest.sentGbps(group));
    }

    /** The change in the sum of squared errors over all links. */
    private double addedError(Footprint footprint, double gbps) {
        return gbps
                * (gbps * Series.dot(footprint.parts(), footprint.parts())
                        - 2 * footprint.weigh(link -> unexplainedGbps[link]));
    }

    /** How well the load is explained on the trunks that a footprint uses, or on its last hops if it uses none. */
    private double fitOn(Footprint footprint) {
        IntToDoubleFunction counts = footprint.weigh(link -> topology.isTrunk(link) ? 1 : 0) > 0
                ? link -> topology.isTrunk(link) ? 1 : 0
                : link -> 1;
        double error = footprint.weigh(link -> {
            double carried = latest.window().mean().gbpsOrZero(link);
            return counts.applyAsDouble(link)
                    * Math.abs(unexplainedGbps[link])
                    / Math.max(carried, carried - unexplainedGbps[link]);
        });
        return 1 - error / footprint.weigh(counts);
    }

    private DemandEstimate result() {
        Demand.Builder wanted = new Demand.Builder();
        DoubleStream.Builder delivered = DoubleStream.builder();
        List<DemandEstimate.JobTraffic> jobs = new ArrayList<>();
        List<DemandEstimate.JobTraffic> withoutFlows = new ArrayList<>();
        BitSet ends = DemandEstimate.ends(topology);
        choices.forEach((index, choice) -> {
            Senders group = latest.groups().get(index);
            Flows flows = choice.guess().flows();
            Map<Integer, Double> growth = growth(group, choice.guess().footprint());
            int[] kept = IntStream.range(0, flows.size())
                    .filter(flow -> ends.get(flows.source(flow)) && ends.get(flows.destination(flow)))
                    .toArray();
            for (int flow : kept) {
                double gbps = flows.part(flow) * latest.sentGbps(index);
                delivered.add(gbps);
                wanted.add(
                        flows.source(flow),
                        flows.destination(flow),
                        gbps * growth.getOrDefault(flows.source(flow), 1.0),
                        group.id());
            }
            if (group.links().anyMatch(ends::get)) {
                (kept.length > 0 ? jobs : withoutFlows)
                        .add(new DemandEstimate.JobTraffic(
                                group.id(),
                                group.listed(),
                                choice.guess().pattern(),
                                choice.fit(),
                                latest.sentGbps(index)));
            }
        });
        jobs.addAll(withoutFlows);
        double carried = Arrays.stream(latest.loadGbps()).sum();
        double fit = carried == 0
                ? 1
                : Math.max(0, 1 - Arrays.stream(unexplainedGbps).map(Math::abs).sum() / carried);
        return new DemandEstimate(topology, wanted.build(), delivered.build().toArray(), jobs, fit);
    }

    /**
     * For each sender, what it wants while communicating over what it got on average. An adapter that waits has data,
     * so waiting counts as wanting. A job communicates for no longer than the busiest link on its routes is busy. All
     * of its senders keep the pace of the one that is held back most, though only that one waits.
     */
    private Map<Integer, Double> growth(Senders group, Footprint footprint) {
        Window window = latest.window();
        Function<Integer, double[]> busy = link -> group.frames().stream()
                .mapToDouble(frame -> window.busy(link, frame))
                .toArray();
        IntToDoubleFunction meanBusy =
                link -> Arrays.stream(busy.apply(link)).average().orElse(0);
        double duty = IntStream.concat(group.links(), Arrays.stream(footprint.links()))
                .mapToDouble(meanBusy)
                .max()
                .orElse(1);
        int[] senders =
                group.links().filter(link -> group.meanGbps(window, link) > 0).toArray();
        IntToDoubleFunction toLineRate =
                link -> window.average(frame -> window.rateGbps(link, frame)) / group.meanGbps(window, link);
        double mostHeld = Arrays.stream(senders)
                .filter(link -> window.mean().utilization().orZero(link) > Senders.ACTIVE)
                .mapToDouble(
                        link -> Math.max(Series.quantile(busy.apply(link), 0.9), meanBusy.applyAsDouble(link) / duty)
                                * toLineRate.applyAsDouble(link))
                .max()
                .orElse(1);
        return Arrays.stream(senders)
                .boxed()
                .collect(Collectors.toMap(link -> link, link -> Math.min(mostHeld, toLineRate.applyAsDouble(link))));
    }
}

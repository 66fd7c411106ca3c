package weir.analytics.demand;

import static weir.analytics.demand.CollectivePattern.EVERYWHERE;
import static weir.analytics.demand.CollectivePattern.FITTED;
import static weir.analytics.demand.CollectivePattern.REORDERED_RING;
import static weir.analytics.demand.CollectivePattern.RING;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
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
 *       that is left.
 *   <li>Under static tables, the groups that no collective explains are tried as rings of any order, by {@link
 *       RingSearch}: first with one order for all rails, and then with one for each.
 * </ol>
 *
 * <p>The cost is that of walking every pair's route, for at most some 600,000 pairs a pattern.
 */
public final class DemandEstimator {
    private static final double CLEAR_MATCH = 0.97;

    /** Free choices fit noise too, so a guess with more of them must do better by this much. */
    private static final double CLEARLY = 1 - CLEAR_MATCH;

    private static final double TIE = 1e-3;
    private static final int TURNS = 5;
    private static final int ORDERS_PER_ANNEALING = 4;
    private static final List<CollectivePattern> USUAL = List.copyOf(EnumSet.range(RING, EVERYWHERE));

    private record Choice(Guess guess, double fit) {}

    private final List<Observed> periods;
    private final Observed latest;
    private final Topology topology;
    private final CollectiveFlows collectives;
    private final Explanation explanation;

    /** Of the groups whose guess matches their own footprint. */
    private final Map<Integer, Double> ownFits = new HashMap<>();

    /** The members of each group that is taken for a reordered ring. */
    private final Map<Integer, List<int[]>> reordered = new TreeMap<>();

    private DemandEstimator(List<Observed> latestFirst) {
        periods = latestFirst;
        latest = latestFirst.get(0);
        topology = latest.window().topology();
        collectives = new CollectiveFlows(latest.window(), latest.groups());
        explanation = new Explanation(latest);
    }

    /**
     * @param periods oldest first. The last is estimated, and those before it on the same cables add evidence.
     * @param otherOrders how many {@link DemandEstimate#otherOrders} to draw
     */
    public static DemandEstimate estimate(List<Evidence> periods, Hosts hosts, int otherOrders) {
        Topology topology = periods.get(periods.size() - 1).window().topology();
        List<Observed> latestFirst = new ArrayList<>();
        periods.stream()
                .filter(period -> period.window().topology().equals(topology))
                .forEach(period -> latestFirst.add(0, new Observed(period, hosts)));
        return new DemandEstimator(latestFirst).estimate(otherOrders);
    }

    private DemandEstimate estimate(int otherOrders) {
        List<Integer> steady = new ArrayList<>();
        for (int group = 0; group < latest.groups().size(); group++) {
            Choice choice = latest.separated(group).isPresent() ? match(group) : null;
            if (choice != null && choice.fit() >= DemandEstimate.TRUSTED_FIT) {
                explanation.take(group, choice.guess());
                ownFits.put(group, choice.fit());
            } else {
                steady.add(group);
            }
        }
        explainTogether(steady);
        if (latest.routes().followsTables()) {
            // A guess that the links have room for may only suffer from its neighbours' wrong ones, so those go first.
            List<Map<Integer, List<int[]>>> tried = new ArrayList<>();
            tryRings(this::exceedsALoad, true, tried);
            tryRings(this::missesAFlow, true, tried);
            tryRings(this::missesAFlow, false, tried);
        }
        WantedFlows wanted = new WantedFlows(latest, explanation.guesses());
        return wanted.estimate(this::fit, explanation.fit(), otherOrders(otherOrders, wanted));
    }

    private Guess guess(int group) {
        return Objects.requireNonNull(explanation.guesses().get(group));
    }

    private double fit(int group) {
        Guess guess = guess(group);
        double own = ownFits.getOrDefault(group, 0.0);
        // Fitted pairs can match any load, so the mean loads say nothing for them.
        return guess.pattern() == FITTED ? own : Math.max(own, explanation.fitOn(guess.footprint()));
    }

    private Choice match(int index) {
        Senders group = latest.groups().get(index);
        List<PairFit.Sighting> sightings = sightings(index);
        Function<Guess, Choice> judged = guess -> new Choice(guess, judge(guess, sightings));
        Choice best = null;
        for (CollectivePattern pattern : USUAL) {
            Choice choice = judged.apply(usual(index, pattern));
            if (choice.fit() >= CLEAR_MATCH) {
                return choice;
            }
            best = best == null || choice.fit() > best.fit() ? choice : best;
        }
        IntToDoubleFunction part = link -> group.meanGbps(latest.window(), link) / latest.sentGbps(index);
        Choice fitted = judged.apply(new Guess(FITTED, PairFit.byHost(group, part, sightings), latest.routes()));
        if (fitted.fit() < CLEAR_MATCH || fitted.guess().flows().size() == 0) {
            fitted = judged.apply(new Guess(FITTED, PairFit.byAdapter(group, part, sightings), latest.routes()));
        }
        return best != null && fitted.fit() - best.fit() < CLEARLY ? best : fitted;
    }

    private Guess usual(int group, CollectivePattern pattern) {
        return new Guess(pattern, collectives.flows(latest.groups().get(group), pattern), latest.routes());
    }

    private List<PairFit.Sighting> sightings(int group) {
        return periods.stream()
                .flatMap(period -> period
                        .separated(period.indexOf(latest.groups().get(group)))
                        .map(footprint -> new PairFit.Sighting(footprint, period.routes()))
                        .stream())
                .toList();
    }

    private double judge(Guess guess, List<PairFit.Sighting> sightings) {
        return sightings.stream()
                .mapToDouble(seen -> (seen.routes().equals(latest.routes())
                                ? guess.footprint()
                                : guess.flows().footprint(seen.routes()))
                        .overlap(seen.footprint(), topology))
                .average()
                .orElse(0);
    }

    private void explainTogether(List<Integer> groups) {
        Map<Integer, List<Guess>> options = new TreeMap<>();
        groups.forEach(group -> options.put(
                group,
                USUAL.stream()
                        .map(pattern -> usual(group, pattern))
                        .filter(guess -> guess.flows().size() > 0)
                        .toList()));
        options.values().removeIf(List::isEmpty);
        // Taking turns finds only a local best, so it starts once from the usual pattern and once from the vaguest.
        double before = explanation.squaredError();
        double fromUsual = settle(options, guesses -> guesses.get(0));
        Map<Integer, Guess> usual = new TreeMap<>(explanation.guesses());
        if (fromUsual <= settle(options, guesses -> guesses.get(guesses.size() - 1)) + TIE * TIE * before) {
            usual.forEach(explanation::take);
        }
    }

    /** Gives the squared error that is left. */
    private double settle(Map<Integer, List<Guess>> options, Function<List<Guess>, Guess> start) {
        options.forEach((group, guesses) -> explanation.take(group, start.apply(guesses)));
        for (int turn = 0; turn < TURNS; turn++) {
            options.forEach((group, guesses) -> {
                explanation.drop(group);
                explanation.take(group, best(group, guesses));
            });
        }
        return explanation.squaredError();
    }

    /** Under regular tables several patterns can load the links alike. Then the more usual one, listed first, stands. */
    private Guess best(int group, List<Guess> guesses) {
        double[] errors = guesses.stream()
                .mapToDouble(guess -> explanation.addedError(group, guess))
                .toArray();
        double least = Arrays.stream(errors).min().orElseThrow();
        return guesses.get(IntStream.range(0, errors.length)
                .filter(i -> errors[i] <= least + TIE * Math.abs(least))
                .findFirst()
                .orElse(0));
    }

    /** Seeks the order of the groups whose guess is in doubt, with those that have one, unless that was tried. */
    private void tryRings(IntPredicate isDoubtful, boolean byHost, List<Map<Integer, List<int[]>>> tried) {
        Map<Integer, List<int[]>> members = new TreeMap<>();
        explanation.guesses().forEach((group, guess) -> {
            if (guess.pattern() == FITTED || isDoubtful.test(group)) {
                members.put(group, RingSearch.members(latest, group, byHost));
            }
        });
        members.values().removeIf(List::isEmpty);
        reordered.forEach(members::putIfAbsent);
        if (members.isEmpty() || tried.stream().anyMatch(earlier -> areAlike(earlier, members))) {
            return;
        }
        tried.add(members);
        RingSearch search = new RingSearch(periods, members, explanation.guesses());
        search.anneal();
        Map<Integer, Guess> former = new HashMap<>(explanation.guesses());
        Map<Integer, Guess> found = new TreeMap<>();
        search.rings()
                .forEach((group, ring) -> found.put(
                        group,
                        members.getOrDefault(group, List.of()).size()
                                                == latest.groups()
                                                        .get(group)
                                                        .hosts()
                                                        .size()
                                        && ring.takesListOrder()
                                ? new Guess(RING, ring.matching(), latest.routes())
                                : new Guess(REORDERED_RING, ring.shared(), latest.routes())));
        found.forEach(explanation::take);
        List<Integer> worse = found.keySet().stream()
                .filter(group -> !beats(group, Objects.requireNonNull(former.get(group))))
                .toList();
        worse.forEach(group -> explanation.take(group, Objects.requireNonNull(former.get(group))));
        found.keySet().removeAll(worse);
        found.forEach((group, ring) -> {
            ownFits.put(group, judge(ring, sightings(group)));
            reordered.put(group, members.getOrDefault(group, List.of()));
            reordered.keySet().removeIf(other -> guess(other).pattern() != REORDERED_RING);
        });
    }

    private static boolean areAlike(Map<Integer, List<int[]>> some, Map<Integer, List<int[]>> others) {
        return some.keySet().equals(others.keySet())
                && some.entrySet().stream()
                        .allMatch(group -> group.getValue().size()
                                == others.getOrDefault(group.getKey(), List.of())
                                        .size());
    }

    /** Whether the group's guess alone puts more on some link than it carried. */
    private boolean exceedsALoad(int group) {
        Footprint guessed = guess(group).footprint();
        Frame mean = latest.window().mean();
        return Arrays.stream(guessed.links())
                .filter(mean.utilization()::isKnown)
                .anyMatch(link -> guessed.on(link) * latest.sentGbps(group)
                        > mean.gbpsOrZero(link) + 0.1 * latest.flowGbps(group));
    }

    /** Whether the group's guess is off by half a flow on a link that it uses, or that leaves one of its switches. */
    private boolean missesAFlow(int group) {
        Footprint guessed = guess(group).footprint();
        BitSet links = new BitSet();
        Arrays.stream(guessed.links()).forEach(links::set);
        latest.groups()
                .get(group)
                .links()
                .map(topology::target)
                .distinct()
                .flatMap(topology::links)
                .filter(topology::isTrunk)
                .forEach(links::set);
        double half = latest.flowGbps(group) / 2;
        return links.stream().anyMatch(link -> Math.abs(explanation.unexplainedGbps(link)) > half)
                && latest.separated(group)
                        .map(own -> links.stream()
                                .anyMatch(link ->
                                        Math.abs(own.on(link) - guessed.on(link)) * latest.sentGbps(group) > half))
                        .orElse(true);
    }

    /** Whether the ring that a group has just been given is better than its former guess, beside the same neighbours. */
    private boolean beats(int group, Guess former) {
        Guess ring = guess(group);
        double fit = Math.max(judge(ring, sightings(group)), explanation.fitOn(ring.footprint()));
        if (former.pattern() == REORDERED_RING) {
            return true;
        }
        double error = explanation.squaredError();
        explanation.take(group, former);
        boolean better = former.pattern() == FITTED ? fit > fit(group) - CLEARLY : error < explanation.squaredError();
        explanation.take(group, ring);
        return better && fit >= CLEAR_MATCH - CLEARLY;
    }

    private List<Demand> otherOrders(int count, WantedFlows wanted) {
        List<Demand> orders = new ArrayList<>();
        if (count > 0 && !reordered.isEmpty()) {
            RingSearch search = new RingSearch(periods, reordered, explanation.guesses());
            while (orders.size() < count) {
                if (orders.size() % ORDERS_PER_ANNEALING == 0) {
                    search.anneal();
                }
                search.wander();
                Map<Integer, Flows> flows = new TreeMap<>();
                search.rings().forEach((group, ring) -> flows.put(group, ring.matching()));
                orders.add(wanted.of(flows));
            }
        }
        return orders;
    }
}

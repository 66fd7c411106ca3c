package weir.advisor.routes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.advisor.Baseline;
import weir.advisor.LinkLoads;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.advisor.balance.Bundles;
import weir.advisor.balance.Objective;
import weir.advisor.balance.Rebalancer;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.advisor.fresh.FreshTables;
import weir.advisor.general.RouteRepair;
import weir.advisor.routes.RouteAdvice.Basis;
import weir.advisor.routes.RouteAdvice.Outcome;
import weir.advisor.stages.Stages;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;

/**
 * Makes route advice: finds safe tables to start from, rebalances them for the traffic, and lets the result out only
 * if it is better and has passed the checker.
 */
public final class RouteAdvisor {
    /** More stages slow the traffic for longer than a better balance is worth. A mend may take any number. */
    private static final int MOST_STAGES = 16;

    private static final int NAMED = 10;

    private final RouteRequest request;
    private final Topology topology;
    private final Progress progress;
    private final Traffic traffic;
    private final double[] weights;
    private final Bundles bundles;
    private final TableScores scores;
    private final List<String> notes = new ArrayList<>();
    private final List<String> withheld = new ArrayList<>();
    private final Map<ForwardingTables, Optional<Integer>> stageCounts = new HashMap<>();

    /** With the entries filled in that a dump left out. */
    private final ForwardingTables inForce;

    private Safety.CreditLoop loopBefore = Safety.CreditLoop.NONE;

    private RouteAdvisor(RouteRequest request, Progress progress) {
        this.request = request;
        this.progress = progress;
        topology = request.topology();
        requireRoutable(request.demand());
        traffic = Traffic.of(request, progress);
        weights = FreshTables.weights(topology, request.roles());
        inForce = request.inForce().isEmpty() ? request.inForce() : completed(request.inForce());
        bundles = traffic.basis() == Basis.ASSUMED_ALL_TO_ALL
                ? Bundles.allToAll(topology, weightsOfMainRole())
                : Bundles.of(topology, traffic.demand(), traffic.demands().orders());
        scores = new TableScores(topology, traffic, bundles);
    }

    /** @throws AdviceException if the input does not fit together, or the fabric is split */
    public static RouteAdvice advise(RouteRequest request, Progress progress) {
        if (!request.inForce().isEmpty()) {
            Checker.requireFit(request.topology(), request.inForce());
        }
        return new RouteAdvisor(request, progress).advise();
    }

    private RouteAdvice advise() {
        if (inForce.isEmpty()) {
            notes.add("These are fresh tables, made from the cables and the roles.");
            if (request.maxChanges() != Integer.MAX_VALUE) {
                notes.add("The limit on changes does not apply, since no tables in force were given.");
            }
            return improve(Outcome.FRESH_TABLES, fresh(), null, Integer.MAX_VALUE);
        }
        progress.reached("checking the tables in force", 0);
        Safety safety = Checker.check(topology, inForce);
        loopBefore = safety.creditLoop();
        if (!safety.loop().isEmpty()) {
            notes.add("The tables in force can deadlock, so these are fresh ones.");
            return replace(Outcome.FRESH_TABLES, fresh(), safety.unreachable() == 0 ? scores.of(inForce) : null);
        }
        if (safety.unreachable() > 0) {
            notes.add("The tables in force leave " + Wording.count(safety.unreachable(), "pair")
                    + " of hosts without a route. These mend that.");
            ForwardingTables mended = RouteRepair.of(topology, inForce, weights, progress);
            if (Checker.check(topology, mended).unreachable() > 0) {
                FreshTables.requireConnected(topology);
            }
            return replace(
                    Outcome.REBALANCED,
                    mended,
                    traffic.basis() == Basis.ASSUMED_ALL_TO_ALL ? null : scores.of(inForce));
        }
        Score before = scores.of(inForce);
        if (traffic.basis() == Basis.ASSUMED_ALL_TO_ALL && request.maxChanges() == Integer.MAX_VALUE) {
            ForwardingTables fresh = fresh();
            if (before.worstLoad() > 1 && scores.isBetter(fresh, inForce)) {
                if (isWithinReach(fresh)) {
                    notes.add("These are fresh tables, made from the cables and the roles.");
                    return checked(Outcome.FRESH_TABLES, fresh, List.of(), before);
                }
                withheld.add(outOfReach("Fresh tables"));
            }
        }
        return improve(Outcome.NOTHING_TO_GAIN, inForce, before, request.maxChanges());
    }

    private RouteAdvice replace(Outcome outcome, ForwardingTables start, @Nullable Score before) {
        long needed = Changes.count(request.inForce(), start);
        if (needed > request.maxChanges()) {
            throw new AdviceException("The tables in force are not safe, and making them so changes " + needed
                    + " entries, more than the " + request.maxChanges() + " allowed.");
        }
        return improve(outcome, start, before, (int) (request.maxChanges() - needed));
    }

    /** @param outcome that of the tables to start from, if nothing more is gained */
    private RouteAdvice improve(Outcome outcome, ForwardingTables start, @Nullable Score before, int maxChanges) {
        boolean keepsFresh = outcome == Outcome.FRESH_TABLES && traffic.basis() == Basis.ASSUMED_ALL_TO_ALL;
        List<Rebalancer.Entry> entries =
                keepsFresh || !traffic.congested() || maxChanges == 0 ? List.of() : rebalance(start, maxChanges);
        ForwardingTables rebalanced = Changes.applied(topology, start, entries);
        boolean gains = !entries.isEmpty() && scores.isBetter(rebalanced, start);
        if (gains && !isWithinReach(rebalanced)) {
            withheld.add(outOfReach("Rebalanced tables"));
            gains = false;
        }
        ForwardingTables tables = gains ? rebalanced : start;
        if (outcome == Outcome.FRESH_TABLES) {
            return checked(outcome, tables, List.of(), before);
        }
        List<RouteAdvice.Change> changes = new ArrayList<>(gains ? explained(start, entries) : List.of());
        if (!outcome.changesTables()
                && traffic.basis() == Basis.ESTIMATED_DEMAND
                && !request.roles().equals(Roles.NONE)) {
            tables = shapedByRoles(tables, changes, maxChanges - changes.size());
        }
        return changes.isEmpty()
                ? checked(outcome.changesTables() ? outcome : whyNothing(start), start, List.of(), before)
                : checked(Outcome.REBALANCED, tables, changes, before);
    }

    /** Adds its own changes to the list. */
    private ForwardingTables shapedByRoles(ForwardingTables tables, List<RouteAdvice.Change> changes, int maxChanges) {
        QuietHosts.Relief relief = QuietHosts.relieve(request, tables, maxChanges, progress);
        if (!relief.changes().isEmpty() && !isWithinReach(relief.tables())) {
            withheld.add(outOfReach("Tables for the traffic that the roles expect"));
            return tables;
        }
        notes.add(relief.note());
        changes.addAll(relief.changes());
        return relief.tables();
    }

    /**
     * Tables that suit every demand that fits are best. Where none are found, those that come closest would keep the flows
     * in doubt alike, and so in doubt for good. Then the flows are parted, so that the next period tells them apart.
     */
    private List<Rebalancer.Entry> rebalance(ForwardingTables start, int maxChanges) {
        BiFunction<Bundles, List<Objective>, List<Rebalancer.Entry>> run = (flows, aims) ->
                new Rebalancer(flows, start, traffic.background(), traffic.locked(), maxChanges, progress).run(aims);
        List<Rebalancer.Entry> forAll = run.apply(bundles, List.of(Objective.FIT));
        if (!traffic.inDoubt()
                || (!bundles.orders().isEmpty()
                        && scores.of(Changes.applied(topology, start, forAll)).worstLoad() <= LinkLoads.OVERLOADED)) {
            return forAll;
        }
        List<Rebalancer.Entry> parted = run.apply(bundles.mean(), List.of(Objective.PART, Objective.FIT));
        return scores.isBetter(Changes.applied(topology, start, parted), start) ? parted : forAll;
    }

    private List<RouteAdvice.Change> explained(ForwardingTables start, List<Rebalancer.Entry> entries) {
        notes.add("Changing " + entries.size() + (entries.size() == 1 ? " entry" : " entries")
                + (scores.of(Changes.applied(topology, start, entries)).worstLoad() > LinkLoads.OVERLOADED
                        ? " helps, but some links may stay overloaded."
                        : " relieves the overloaded links."));
        return Changes.explained(new TableForwarding(topology, start), scores.movableLoads(start), entries);
    }

    private boolean isWithinReach(ForwardingTables tables) {
        return request.inForce().isEmpty()
                || stagesTo(tables).filter(count -> count <= MOST_STAGES).isPresent();
    }

    private static String outOfReach(String tables) {
        return tables
                + " would do better, but are not offered: no safe way to them from the tables in force was found in "
                + MOST_STAGES + " stages or fewer.";
    }

    private Optional<Integer> stagesTo(ForwardingTables tables) {
        return stageCounts.computeIfAbsent(tables, to -> {
            progress.reached("planning the stages", 0);
            return Stages.between(topology, request.inForce(), to).map(List::size);
        });
    }

    /** @throws AdviceException if the change cannot be made safely */
    private Transition transition(Outcome outcome, ForwardingTables tables) {
        if (!outcome.changesTables()) {
            return new Transition(0, List.of(), 0, loopBefore);
        }
        Transition atOnce = Checker.transition(topology, request.inForce(), tables);
        int stages = stagesTo(tables)
                .orElseThrow(() -> new AdviceException("No tables are offered, since no safe way to them from the"
                        + " tables in force was found. " + String.join(" ", atOnce.hazards())));
        if (stages > 1) {
            notes.add("The change is safe only in " + stages + " stages, which weir guard loads one after another.");
        }
        return new Transition(atOnce.newlyUnreachable(), List.of(), stages, loopBefore);
    }

    private Outcome whyNothing(ForwardingTables tables) {
        if (!withheld.isEmpty()) {
            notes.add(0, "Change nothing: no better tables can be put in force safely.");
            return Outcome.NOTHING_TO_GAIN;
        }
        if (traffic.congested() && !traffic.untold().isEmpty()) {
            notes.add(0, "Change nothing: Weir cannot tell from these counters where the congested traffic goes.");
            return Outcome.CANNOT_TELL;
        }
        if (traffic.congested() && scores.overloadedHostLink(tables).isPresent()) {
            notes.add(0, "Change nothing: routing cannot help.");
            return Outcome.ROUTING_CANNOT_HELP;
        }
        notes.add(
                0,
                traffic.congested() && scores.of(tables).worstLoad() > 1 + TableScores.WORTHWHILE
                        ? "Change nothing: links are overloaded, but no tables were found that do better"
                                + (request.maxChanges() == Integer.MAX_VALUE ? "." : " with so few changes.")
                        : "Change nothing: no link between switches holds traffic back.");
        return Outcome.NOTHING_TO_GAIN;
    }

    private RouteAdvice checked(
            Outcome outcome, ForwardingTables tables, List<RouteAdvice.Change> changes, @Nullable Score before) {
        progress.reached("checking the advice", 0);
        Safety safety = Checker.check(topology, tables);
        if (!safety.isSafe()) {
            throw new AdviceException(
                    "No safe tables were found, so none are offered. " + String.join(" ", safety.examples()));
        }
        if (safety.creditLoop().compareTo(loopBefore) > 0) {
            throw new AdviceException("No tables are offered, since those that were found would add a credit loop"
                    + " with the traffic from and to switches.");
        }
        Transition transition = request.inForce().isEmpty() ? null : transition(outcome, tables);
        if (safety.creditLoopAnywhere()) {
            notes.add("The tables in force already have a credit loop if traffic from and to switches counts too."
                    + (outcome.changesTables() ? " These tables do not remove it." : "")
                    + " Traffic between hosts has none.");
        }
        notes.addAll(withheld);
        notes.addAll(traffic.notes());
        scores.overloadedHostLink(tables)
                .ifPresent(link ->
                        notes.add("A host's own link is offered more than it can carry, which routing cannot help: "
                                + Wording.link(topology, link) + "."));
        if (!traffic.untold().isEmpty()) {
            notes.add(
                    "Weir cannot tell the flows of "
                            + traffic.untold().stream().limit(NAMED).collect(Collectors.joining(", "))
                            + (traffic.untold().size() > NAMED ? " and others" : "")
                            + ", and leaves them alone. More sweeps, or the job's hosts in the order of their ranks, may help.");
        }
        Score after = scores.of(tables);
        Baseline baseline = before == null || traffic.verdicts().isEmpty()
                ? null
                : new Baseline(
                        before,
                        traffic.demand(),
                        traffic.verdicts(),
                        outcome == Outcome.FRESH_TABLES ? List.of() : traffic.untold());
        return new RouteAdvice(
                outcome,
                traffic.basis(),
                tables,
                inForce,
                Changes.count(request.inForce(), tables),
                outcome == Outcome.REBALANCED ? Changes.withRepairs(changes, request.inForce(), tables) : changes,
                baseline == null ? before : baseline.now(),
                baseline == null ? after : baseline.predict(after),
                safety,
                transition,
                List.copyOf(notes),
                new LinkLoads(before == null ? null : scores.loads(inForce), scores.loads(tables)));
    }

    /** The weights of the role that weighs most in all, and 0 for every other adapter. */
    private double[] weightsOfMainRole() {
        Map<String, List<Integer>> linksByRole = IntStream.range(0, weights.length)
                .filter(link -> weights[link] > 0)
                .boxed()
                .collect(Collectors.groupingBy(
                        link -> request.roles()
                                .of(topology.node(topology.source(link)))
                                .map(Roles.Rule::role)
                                .orElse(""),
                        TreeMap::new,
                        Collectors.toList()));
        double[] main = new double[weights.length];
        linksByRole.values().stream()
                .max(Comparator.comparingDouble(links ->
                        links.stream().mapToDouble(link -> weights[link]).sum()))
                .ifPresent(links -> links.forEach(link -> main[link] = weights[link]));
        return main;
    }

    private ForwardingTables fresh() {
        return FreshTables.of(topology, request.roles(), progress);
    }

    /** The file engine needs every entry, and a dump can leave some out. Those alone are filled in. */
    private ForwardingTables completed(ForwardingTables tables) {
        int[] unknown = IntStream.rangeClosed(1, Lid.MAX_UNICAST)
                .filter(lid -> topology.owner(new Lid(lid)).isPresent()
                        && tables.bySwitch().values().stream()
                                .anyMatch(table -> table.port(lid) == ForwardingTable.UNKNOWN))
                .toArray();
        if (unknown.length == 0) {
            return tables;
        }
        ForwardingTables whole = RouteRepair.of(topology, tables, weights, progress);
        Map<Guid, ForwardingTable> filled = new HashMap<>();
        whole.bySwitch().forEach((guid, repaired) -> {
            ForwardingTable.Builder table = tables.of(guid).orElse(repaired).toBuilder();
            Arrays.stream(unknown)
                    .filter(lid -> table.port(lid) == ForwardingTable.UNKNOWN)
                    .filter(lid -> repaired.port(lid) != ForwardingTable.UNKNOWN)
                    .forEach(lid -> table.route(lid, repaired.port(lid)));
            filled.put(guid, table.build());
        });
        return new ForwardingTables(filled);
    }

    private void requireRoutable(Demand demand) {
        IntStream.range(0, demand.size())
                .flatMap(flow -> IntStream.of(demand.source(flow), demand.destination(flow)))
                .distinct()
                .forEach(link -> {
                    if (!topology.isSwitch(topology.target(link))
                            || topology.node(topology.source(link))
                                    .lid(topology.portNumber(link))
                                    .isEmpty()) {
                        throw new AdviceException("The demand names " + Wording.port(topology, link)
                                + ", to which no table can lead: it has no LID, or no cable to a switch.");
                    }
                });
    }
}

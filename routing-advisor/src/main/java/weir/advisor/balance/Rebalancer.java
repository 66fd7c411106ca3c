package weir.advisor.balance;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.advisor.balance.CheapestDetour.Detour;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Changes few entries of safe tables so that no trunk is offered more than it can carry, or failing that as little
 * more as can be found.
 *
 * <p>This is iterated local search. It relieves overloaded links, worst first, by the best {@link CheapestDetour detour} of a
 * bundle that crosses them. When none gains, it forces one bundle off a worst link, settles the links that this
 * overloads, and keeps the result only if it is better. At the end it takes back each change that turns out not to
 * be needed. The work is bounded, and the same input gives the same tables.
 */
public final class Rebalancer {
    private static final long MAX_WORK = 80_000_000;
    private static final int FRUITLESS_KICKS = 1500;
    private static final int MOVES_PER_KICK = 12;

    /** In a fabric that is nearly full, the last collision may be many moves away from a free link. */
    private static final int MOVES_PER_LONG_KICK = 200;

    private static final int LONG_KICK_EVERY = 16;
    private static final int TRIES_IF_FRUITFUL = 12;
    private static final int MAX_TRIES = 100;
    private static final double NOISE = 1e-7;

    /** An entry that changed: a switch's link to an adapter, each named as in the topology. */
    public record Entry(int destination, int formerLink, int link) {}

    private record Crossing(int destination, int from) {}

    private final Bundles bundles;
    private final SwitchGraph switches;
    private final Loading loading;
    private final CheapestDetour detours;
    private final DeadlockFilter guard;
    private final BitSet locked;
    private final int maxChanges;
    private final Progress progress;
    private double costAtStart;
    private long workAtStart;
    private final Random random = new Random(1);

    /**
     * @param background each link's load from traffic that is not to be moved, as a share of its rate
     * @param locked the links that leave adapters whose entries must stay
     */
    public Rebalancer(
            Bundles bundles,
            ForwardingTables tables,
            double[] background,
            BitSet locked,
            int maxChanges,
            Progress progress) {
        this.bundles = bundles;
        this.locked = locked;
        this.maxChanges = maxChanges;
        this.progress = progress;
        switches = bundles.switches();
        loading = new Loading(bundles, new TableForwarding(switches.topology(), tables), background);
        detours = new CheapestDetour(bundles, loading);
        guard = new DeadlockFilter(switches, tables);
    }

    /** What each trunk is offered under these tables, over its rate. They must deliver every bundle. */
    public static double[] loads(Bundles bundles, ForwardingTables tables) {
        Topology topology = bundles.switches().topology();
        Loading loading = new Loading(bundles, new TableForwarding(topology, tables), new double[topology.linkCount()]);
        return IntStream.range(0, topology.linkCount())
                .mapToDouble(loading::load)
                .toArray();
    }

    /** Pursues each aim in turn. Only the first takes changes back, since a later one would not see why they were made. */
    public List<Entry> run(List<Objective> aims) {
        for (Objective aim : aims) {
            loading.aimAt(aim);
            costAtStart = loading.cost();
            workAtStart = detours.work();
            descend();
            for (int fruitless = 0; fruitless < FRUITLESS_KICKS && loading.cost() > NOISE && hasWorkLeft(); ) {
                boolean isLong = fruitless % LONG_KICK_EVERY == LONG_KICK_EVERY - 1;
                detours.shake(isLong);
                fruitless = kick(isLong ? MOVES_PER_LONG_KICK : MOVES_PER_KICK) ? 0 : fruitless + 1;
                detours.shake(false);
            }
            descend();
            while (aim == aims.get(0) && takeBackUnneeded()) {
                progress.reached("taking back what is not needed", 1);
            }
        }
        List<Entry> entries = new ArrayList<>();
        for (int destination = 0; destination < loading.destinations(); destination++) {
            for (int at = 0; at < switches.size(); at++) {
                if (loading.next(destination, at) != loading.original(destination, at)) {
                    entries.add(new Entry(
                            bundles.destinations()[destination],
                            loading.original(destination, at),
                            loading.next(destination, at)));
                }
            }
        }
        return entries;
    }

    private boolean hasWorkLeft() {
        progress.reached(
                "rebalancing",
                Math.min(
                        1,
                        Math.max(
                                (double) (detours.work() - workAtStart) / MAX_WORK,
                                1 - loading.cost() / Math.max(NOISE, costAtStart))));
        return detours.work() - workAtStart < MAX_WORK;
    }

    private void descend() {
        boolean gained = true;
        while (gained && hasWorkLeft()) {
            gained = false;
            // Equal links go job by job, because a job gains nothing until all of its links are relieved.
            Map<Integer, Integer> jobs = new HashMap<>();
            List<Integer> links = strained()
                    .boxed()
                    .sorted(Comparator.<Integer>comparingLong(link -> -Math.round(20 * loading.cost(link)))
                            .thenComparing(link -> jobs.computeIfAbsent(link, this::jobOn)))
                    .toList();
            for (int link : links) {
                gained |= detours.work() - workAtStart < MAX_WORK && relieve(link, new BitSet()) != null;
            }
        }
    }

    private boolean isStrained(int link) {
        return loading.cost(link) > NOISE;
    }

    private IntStream strained() {
        return IntStream.range(0, switches.topology().linkCount()).filter(this::isStrained);
    }

    private IntStream destinationsOn(int link) {
        int at = switches.source(link);
        return IntStream.range(0, loading.destinations())
                .filter(destination -> loading.next(destination, at) == link && loading.carries(destination, at));
    }

    private int jobOn(int link) {
        return destinationsOn(link)
                .map(destination -> bundles.jobs()[destination])
                .min()
                .orElse(0);
    }

    /** The places from which traffic over the link could go another way. The large come first, and equals at random. */
    private List<Crossing> crossings(int link) {
        List<Crossing> crossings = new ArrayList<>();
        destinationsOn(link)
                .filter(destination -> !locked.get(bundles.destinations()[destination]))
                .forEach(destination -> addUpstream(destination, switches.source(link), crossings));
        Collections.shuffle(crossings, random);
        crossings.sort(Comparator.comparingInt(
                crossing -> -Math.getExponent(loading.through(crossing.destination, crossing.from)) / 3));
        return crossings;
    }

    private void addUpstream(int destination, int at, List<Crossing> crossings) {
        crossings.add(new Crossing(destination, at));
        for (int back : switches.links(at)) {
            int neighbour = switches.target(back);
            if (loading.next(destination, neighbour) == switches.topology().reverse(back)
                    && loading.carries(destination, neighbour)) {
                addUpstream(destination, neighbour, crossings);
            }
        }
    }

    /** Takes the best detour that gains, if there is one, and leaves the bundles to {@code spared} where they are. */
    private @Nullable Detour relieve(int link, BitSet spared) {
        for (int attempt = 0; attempt < TRIES_IF_FRUITFUL && isStrained(link); attempt++) {
            Detour best = null;
            int tries = 0;
            for (Crossing crossing : crossings(link)) {
                if (++tries > (best == null ? MAX_TRIES : TRIES_IF_FRUITFUL)) {
                    break;
                }
                Detour detour = spared.get(crossing.destination)
                        ? null
                        : detours.around(link, crossing.destination, crossing.from);
                if (detour != null && detour.gain() > (best == null ? NOISE : best.gain())) {
                    best = detour;
                }
            }
            if (best == null || take(best)) {
                return best;
            }
        }
        return null;
    }

    private boolean take(Detour detour) {
        int refused = guard.refusal(loading, detour.destination(), detour.links());
        if (refused != Topology.ABSENT) {
            detours.refuse(detour.destination(), refused);
            return false;
        }
        int mark = loading.mark();
        loading.reroute(detour.destination(), detour.links());
        if (loading.changes() > maxChanges) {
            loading.undoTo(mark);
            return false;
        }
        return true;
    }

    /** Whether forcing traffic off a worst link led to something better. */
    private boolean kick(int mostMoves) {
        double worst = strained().mapToDouble(loading::cost).max().orElse(0);
        int[] worstLinks =
                strained().filter(link -> loading.cost(link) >= 0.6 * worst).toArray();
        if (worstLinks.length == 0) {
            return false;
        }
        int mark = loading.mark();
        double cost = loading.cost();
        int changes = loading.changes();
        Deque<Integer> unsettled = new ArrayDeque<>(List.of(worstLinks[random.nextInt(worstLinks.length)]));
        BitSet moved = new BitSet();
        for (int moves = 0;
                moves < mostMoves && !unsettled.isEmpty() && loading.cost() > cost - CheapestDetour.CHANGE;
                moves++) {
            int link = unsettled.remove();
            Detour taken = relieve(link, moved);
            // A chain of forced moves can end in a gain that no single move shows.
            taken = taken == null && isStrained(link) ? force(link, moved) : taken;
            if (taken != null) {
                moved.set(taken.destination());
                Arrays.stream(taken.links()).filter(this::isStrained).forEach(unsettled::add);
            }
        }
        if (loading.cost() < cost - NOISE - CheapestDetour.CHANGE / 10 * Math.max(1, loading.changes() - changes)) {
            return true;
        }
        loading.undoTo(mark);
        return false;
    }

    private @Nullable Detour force(int link, BitSet spared) {
        for (Crossing crossing :
                crossings(link).stream().limit(TRIES_IF_FRUITFUL).toList()) {
            Detour detour =
                    spared.get(crossing.destination) ? null : detours.around(link, crossing.destination, crossing.from);
            if (detour != null && take(detour)) {
                return detour;
            }
        }
        return null;
    }

    /** Whether any entry could get its original link back at no cost. */
    private boolean takeBackUnneeded() {
        int before = loading.changes();
        for (int destination = 0; destination < loading.destinations(); destination++) {
            for (int at = 0; at < switches.size(); at++) {
                int original = loading.original(destination, at);
                int[] way = original == loading.next(destination, at) ? null : wayBy(destination, original);
                if (way != null && guard.refusal(loading, destination, way) == Topology.ABSENT) {
                    int mark = loading.mark();
                    double cost = loading.cost();
                    loading.reroute(destination, way);
                    if (loading.cost() > cost + NOISE) {
                        loading.undoTo(mark);
                    }
                }
            }
        }
        return loading.changes() < before;
    }

    /** The way that starts with this link and follows the tables, or null if it does not arrive. */
    private int @Nullable [] wayBy(int destination, int first) {
        List<Integer> links = new ArrayList<>();
        for (int link = first;
                link != Topology.ABSENT && links.size() < switches.size();
                link = loading.next(destination, switches.target(link))) {
            links.add(link);
            if (switches.target(link) == Topology.ABSENT) {
                return link == switches.topology().reverse(bundles.destinations()[destination])
                        ? links.stream().mapToInt(Integer::intValue).toArray()
                        : null;
            }
            if (switches.target(link) == switches.source(first)) {
                break;
            }
        }
        return null;
    }
}

package weir.analytics.accounts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.health.FaultText;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * A root or fault that a job met, with its part of the job's loss. The parts add up to the whole.
 *
 * @param kind that of a root or a fault, in camel case; or one of the constants here
 * @param place for a cable the lower of its ends, so that all its charges have one place
 * @param peer the cable's other end
 * @param title its place and kind in words, to stand within a sentence
 */
public record Charge(
        String kind, boolean fault, PortId place, @Nullable PortId peer, String title, Loss loss) {
    /** A job was slowed, and no root was found. */
    public static final String UNLOCATED = "unlocated";

    /** Waiting that stays under the stretch from which a job counts as slowed. */
    public static final String SLIGHT_WAITING = "slightWaiting";

    /** An adapter that moved far less data than its peers. */
    public static final String LAGGARD = "laggard";

    public static final Comparator<Charge> DEAREST_FIRST = Comparator.comparingDouble(
                    (Charge charge) -> -charge.loss.mostGpuHours())
            .thenComparing(Charge::place)
            .thenComparing(Charge::kind);

    /** A job that spans the fabric meets most of what is wrong with it. Of faults that cost nothing, the worst are kept. */
    private static final int MOST_HARMLESS = 20;

    /** Divides a loss among a verdict's roots by the time that each held the job back. */
    static List<Charge> of(Verdict verdict, Topology topology, Loss loss) {
        List<Charge> charges = new ArrayList<>();
        double held = verdict.held().stream().mapToDouble(Double::doubleValue).sum();
        for (int index = 0; index < verdict.roots().size(); index++) {
            Root root = verdict.roots().get(index);
            Loss part = loss.times(
                    held > 0
                            ? verdict.held().get(index) / held
                            : 1.0 / verdict.roots().size());
            charges.add(verdict.faults().stream()
                    .filter(fault -> explains(fault, root, topology))
                    .findFirst()
                    .map(fault -> of(fault, part))
                    .orElseGet(
                            () -> at(Wording.word(root.kind()), topology, root.link(), title(root, topology), part)));
        }
        if (charges.isEmpty() && loss.mostGpuHours() > 0) {
            boolean slowed = verdict.stretch().isSlowed();
            charges.add(new Charge(
                    slowed ? UNLOCATED : SLIGHT_WAITING,
                    false,
                    Finding.WHOLE_FABRIC,
                    null,
                    slowed ? "a link that could not be found" : "waiting too slight to count as slowing",
                    loss));
        }
        verdict.outliers().stream()
                .limit(MOST_HARMLESS)
                .forEach(outlier -> charges.add(at(
                        LAGGARD,
                        topology,
                        outlier.link(),
                        topology.node(topology.source(outlier.link())).displayName()
                                + " moving far less data than it should",
                        Loss.NONE)));
        verdict.faults().stream().limit(MOST_HARMLESS).forEach(fault -> charges.add(of(fault, Loss.NONE)));
        return merged(charges);
    }

    /** Each kind and place once. */
    public static List<Charge> merged(List<Charge> charges) {
        Map<Map.Entry<String, PortId>, Charge> byCause = new HashMap<>();
        charges.forEach(charge -> byCause.merge(
                Map.entry(charge.kind, charge.place),
                charge,
                (a, b) -> new Charge(a.kind, a.fault, a.place, a.peer, a.title, a.loss.plus(b.loss))));
        return byCause.values().stream().sorted(DEAREST_FIRST).toList();
    }

    /** A slow cable explains a root on it, and a lost cable or switch the want of capacity beside it. Errors fill no link. */
    private static boolean explains(Fault fault, Root root, Topology topology) {
        PortId port = topology.portId(root.link());
        boolean lacksCapacity = root.kind() == RootKind.TOO_LITTLE_CAPACITY;
        return switch (fault.kind()) {
            case DEGRADED -> root.kind() != RootKind.SLOW_HOST && fault.ports().contains(port);
            case VANISHED, INACTIVE ->
                lacksCapacity
                        && fault.end().kind() == NodeKind.SWITCH
                        && fault.peer() != null
                        && fault.peer().kind() == NodeKind.SWITCH
                        && fault.ports().stream().anyMatch(end -> isAt(root, topology, end.guid()));
            case SWITCH_DOWN ->
                lacksCapacity
                        && fault.detail() instanceof FaultDetail.Surroundings around
                        && around.switches().stream().anyMatch(guid -> isAt(root, topology, guid));
            default -> false;
        };
    }

    private static boolean isAt(Root root, Topology topology, Guid node) {
        int index = topology.indexOf(node);
        return index == topology.source(root.link()) || index == topology.target(root.link());
    }

    private static Charge of(Fault fault, Loss loss) {
        PortId peer = fault.ports().stream()
                .filter(end -> !end.equals(fault.place()))
                .findFirst()
                .orElse(null);
        return new Charge(
                Wording.word(fault.kind()),
                true,
                fault.place(),
                peer,
                FaultText.of(fault).title(),
                loss);
    }

    private static Charge at(String kind, Topology topology, int link, String title, Loss loss) {
        return new Charge(
                kind, false, topology.cable(link).a(), topology.cable(link).b(), title, loss);
    }

    private static String title(Root root, Topology topology) {
        String link = topology.portName(root.link()) + " to " + topology.portName(topology.reverse(root.link()));
        String receiver = topology.node(topology.target(root.link())).displayName();
        return switch (root.kind()) {
            case COLLIDING_ROUTES -> "routes that collide on " + link;
            case TOO_LITTLE_CAPACITY -> "too little capacity from " + link;
            case SLOW_LINK -> "the slow link from " + link;
            case MANY_SENDERS -> "incast at " + receiver;
            case SLOW_HOST -> receiver + " taking in data slowly";
        };
    }
}

package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import weir.analytics.Finding.Severity;
import weir.fabric.Guid;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * Names what is gone by its largest cause: a switch before its cables and hosts, a host before its cables. A host gets
 * the time to restart first.
 */
final class LostNodesAndCables {
    private static final long SILENT_NANOS = Duration.ofMinutes(2).toNanos();
    private static final int SILENT_SWEEPS = 5;

    /** More switches than this that fall silent at once share a cause, most likely their collector. */
    private static final int FEW_SWITCHES = 3;

    /** A host's adapters do not leave in the same instant. */
    private static final long STRAGGLER_NANOS = Duration.ofMinutes(1).toNanos();

    private final KnownCables inventory;
    private final PortResponses presence;
    private final Flaps flaps;

    /** When each switch or host was last away as a whole, for as long as its cables may still be coming back. */
    private final Map<Guid, Long> awayAt = new HashMap<>();

    /** Switches that fell silent as their ISLs went down. They stay down after those downs are forgotten. */
    private final Set<Guid> died = new HashSet<>();

    LostNodesAndCables(KnownCables inventory, PortResponses presence, Flaps flaps) {
        this.inventory = inventory;
        this.presence = presence;
        this.flaps = flaps;
    }

    void report(SweepContext scene, Consumer<Fault> faults) {
        Topology topology = scene.topology();
        BitSet down = new BitSet();
        inventory
                .gone()
                .map(topology::source)
                .distinct()
                .filter(topology::isSwitch)
                .filter(node -> topology.links(node).allMatch(inventory::isDown))
                .forEach(down::set);
        List<Integer> silent = new ArrayList<>();
        for (int node = 0; node < topology.nodeCount(); node++) {
            if (topology.isSwitch(node) && !down.get(node)) {
                listenTo(scene, node, down, silent);
            }
        }
        down.stream().forEach(node -> awayAt.put(topology.node(node).guid(), scene.clock()));
        awayAt.values().removeIf(time -> scene.clock() - time > Flaps.RESTART_NANOS);
        died.removeIf(guid -> topology.indexOf(guid) == Topology.ABSENT);

        // A switch that was reached only through dead ones may well be alive.
        IntPredicate inReach = node ->
                topology.links(node).anyMatch(link -> topology.isTrunk(link) && !down.get(topology.target(link)));
        int[] dead = down.stream().filter(inReach).toArray();
        (dead.length > 0 ? Arrays.stream(dead) : down.stream().limit(1))
                .forEach(node -> faults.accept(switchDown(scene, node)));
        silent.removeIf(node -> !inReach.test(node) && !down.isEmpty());
        if (silent.size() > FEW_SWITCHES) {
            faults.accept(switchSilent(scene, silent.get(0), silent.size() - 1));
        } else {
            silent.forEach(node -> faults.accept(switchSilent(scene, node, 0)));
        }
        inventory
                .gone()
                .filter(scene::isStableEnd)
                .forEach(link -> vanished(scene, link).ifPresent(faults));
    }

    /** Whether the switch or adapter is away as a whole, or was until a moment ago. */
    boolean wasAway(Guid node) {
        return awayAt.containsKey(node);
    }

    boolean hasDied(Guid node) {
        return died.contains(node);
    }

    private void listenTo(SweepContext scene, int node, BitSet down, List<Integer> silent) {
        Topology topology = scene.topology();
        Guid guid = topology.node(node).guid();
        int heard = lastHeard(topology, node);
        if (heard == Topology.ABSENT || presence.missedSweeps(heard) < 2) {
            died.remove(guid);
            return;
        }
        long since = presence.answeredAt(heard);
        if (died.contains(guid) || flaps.lostMostIsls(topology, node, since, scene.clock(), 2)) {
            died.add(guid);
            down.set(node);
        } else if (presence.missedSweeps(heard) >= SILENT_SWEEPS && scene.clock() - since >= SILENT_NANOS) {
            silent.add(node);
        }
    }

    /** The node's link that answered last, if any ever did. */
    private int lastHeard(Topology topology, int node) {
        int last = Topology.ABSENT;
        for (int link = topology.firstLink(node); link < topology.endLink(node); link++) {
            if (presence.everAnswered(link)
                    && (last == Topology.ABSENT || presence.answeredAt(link) > presence.answeredAt(last))) {
                last = link;
            }
        }
        return last;
    }

    private static Fault switchDown(SweepContext scene, int node) {
        Topology topology = scene.topology();
        long cables = topology.links(node)
                .filter(link -> topology.isTrunk(link) || topology.isHost(topology.target(link)))
                .count();

        return scene.fault(
                Fault.Kind.SWITCH_DOWN,
                scene.whole(node),
                null,
                Severity.CRITICAL,
                Fault.Figures.counted((double) cables, Double.NaN),
                FaultDetail.Surroundings.of(topology, node, scene.hosts()::hostOf));
    }

    private static Fault switchSilent(SweepContext scene, int node, int others) {
        return scene.fault(
                Fault.Kind.SWITCH_SILENT,
                scene.whole(node),
                null,
                Severity.WARNING,
                Fault.Figures.NONE,
                new FaultDetail.Others(others));
    }

    private Optional<Fault> vanished(SweepContext scene, int link) {
        Topology topology = scene.topology();
        int far = topology.target(link);
        if (inventory.state(link).isWaiting() && topology.node(far).kind() != NodeKind.AGGREGATION_NODE) {
            return Optional.of(scene.onCable(
                    Fault.Kind.INACTIVE,
                    link,
                    Severity.WARNING,
                    Fault.Figures.NONE,
                    new FaultDetail.State(inventory.state(link))));
        }
        if (wasAway(topology, topology.source(link)) || topology.node(far).kind() == NodeKind.AGGREGATION_NODE) {
            return Optional.empty();
        }
        long gone = inventory.goneNanos(link, scene.clock());
        if (!topology.isSwitch(far)) {
            int[] ofHost = scene.linksOfHost(far);
            if (Arrays.stream(ofHost).allMatch(inventory::isGone)) {
                awayAt.put(topology.node(far).guid(), scene.clock());
                return ofHost[0] == topology.reverse(link) && gone >= Flaps.RESTART_NANOS
                        ? Optional.of(hostDown(scene, link, ofHost.length))
                        : Optional.empty();
            }
        }
        if (wasAway(topology, far) || (!topology.isSwitch(far) && gone < STRAGGLER_NANOS)) {
            return Optional.empty();
        }
        return Optional.of(scene.onCable(Fault.Kind.VANISHED, link, Severity.WARNING, Fault.Figures.NONE, null));
    }

    private boolean wasAway(Topology topology, int node) {
        return wasAway(topology.node(node).guid());
    }

    private static Fault hostDown(SweepContext scene, int link, int cables) {
        int adapter = scene.topology().target(link);
        CableEnd whole = scene.whole(adapter);
        return scene.fault(
                Fault.Kind.HOST_DOWN,
                whole,
                null,
                Severity.INFO,
                Fault.Figures.counted((double) cables, Double.NaN),
                new FaultDetail.Host(scene.hosts().hostOf(adapter).orElse(whole.name()), scene.end(link)));
    }
}

package weir.analytics.health;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.topology.Topology;

/**
 * Compares the cables with the plan. A cable that was seen and is now gone is left to {@link LostNodesAndCables}. A planned node
 * that was never seen is one fault, and so are all the rows that cannot be checked.
 */
final class PlanCheck {
    /** A planned cable of which only one end is in the fabric, at a free port. */
    private record Loose(PortId port, PlannedEnd other) {}

    private final SweepContext scene;
    private final Topology topology;
    private final IntPredicate isGone;
    private final List<Fault> faults = new ArrayList<>();
    private final Map<String, List<Loose>> byAbsentNode = new LinkedHashMap<>();
    private final List<String> unmatched = new ArrayList<>();

    private PlanCheck(SweepContext scene, IntPredicate isGone) {
        this.scene = scene;
        this.topology = scene.topology();
        this.isGone = isGone;
    }

    static List<Fault> find(SweepContext scene, IntPredicate isGone) {
        PlanCheck check = new PlanCheck(scene, isGone);
        if (!scene.racks().rows().isEmpty() && scene.topology().nodeCount() > 0) {
            scene.racks().rows().forEach(check::compare);
            check.byAbsentNode.values().forEach(check::absentNode);
            check.unmatchedRows();
            IntStream.range(0, check.topology.linkCount())
                    .filter(scene::isStableEnd)
                    .forEach(check::unplanned);
        }
        return check.faults;
    }

    private void compare(Racks.Row row) {
        if (row.a() instanceof PlannedPorts.Found a && row.b() instanceof PlannedPorts.Found b) {
            compare(a.port(), b.port());
        } else if (row.a() instanceof PlannedPorts.Found a && topology.link(a.port()) == Topology.ABSENT) {
            loose(a.port(), row.cable().b());
        } else if (row.b() instanceof PlannedPorts.Found b && topology.link(b.port()) == Topology.ABSENT) {
            loose(b.port(), row.cable().a());
        } else if (row.a() instanceof PlannedPorts.NotFound a) {
            unmatched.add(a.reason());
        } else if (row.b() instanceof PlannedPorts.NotFound b) {
            unmatched.add(b.reason());
        }
    }

    private void compare(PortId a, PortId b) {
        if (b.equals(MovedCables.peer(topology, a))) {
            return;
        }
        // A host's end is the surer one: its cable went into the wrong switch port.
        boolean fromB = !isCabled(a) || (isCabled(b) && !topology.isSwitch(topology.indexOf(b.guid())));
        PortId port = fromB ? b : a;
        CableEnd wanted = scene.end(fromB ? a : b);
        if (isCabled(port)) {
            faults.add(scene.onCable(
                    Fault.Kind.MISCABLED,
                    topology.link(port),
                    Severity.WARNING,
                    Fault.Figures.NONE,
                    new FaultDetail.OtherEnd(wanted)));
        } else {
            faults.add(scene.fault(
                    Fault.Kind.MISSING, scene.end(a), scene.end(b), Severity.WARNING, Fault.Figures.NONE, null));
        }
    }

    private boolean isCabled(PortId port) {
        int link = topology.link(port);
        return link != Topology.ABSENT && !isGone.test(link);
    }

    private void loose(PortId port, PlannedEnd other) {
        byAbsentNode
                .computeIfAbsent(other.nodeName(), name -> new ArrayList<>())
                .add(new Loose(port, other));
    }

    private void absentNode(List<Loose> cables) {
        CableEnd end = scene.end(cables.get(0).port());
        faults.add(scene.fault(
                Fault.Kind.MISSING,
                end,
                null,
                Severity.WARNING,
                Fault.Figures.counted(cables.size(), Double.NaN),
                new FaultDetail.Absent(cables.get(0).other())));
    }

    private void unmatchedRows() {
        if (unmatched.isEmpty()) {
            return;
        }
        int place = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .findFirst()
                .orElse(0);
        faults.add(scene.fault(
                Fault.Kind.PLAN_UNMATCHED,
                scene.whole(place),
                null,
                Severity.INFO,
                Fault.Figures.counted(unmatched.size(), Double.NaN),
                new FaultDetail.Unmatched(unmatched.get(0))));
    }

    private void unplanned(int link) {
        Racks racks = scene.racks();
        PortId a = topology.portId(link);
        PortId b = topology.portId(topology.reverse(link));
        if (!isGone.test(link)
                && racks.plans(a.guid())
                && racks.plans(b.guid())
                && !racks.plans(a)
                && !racks.plans(b)) {
            faults.add(scene.onCable(Fault.Kind.UNPLANNED, link, Severity.INFO, Fault.Figures.NONE, null));
        }
    }
}

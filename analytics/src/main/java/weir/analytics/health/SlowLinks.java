package weir.analytics.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.LinkMapping;
import weir.analytics.health.FaultDetail.Baseline;
import weir.fabric.PortId;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * Finds links below the rate that they should have. The plan says best what that is, then their past, then their peers,
 * then what both their ends can do.
 */
final class SlowLinks {
    /** A plan's bare figure may be nominal, as 40 is for the 32 Gb/s of 4xQDR. */
    private static final double DATA_OF_NOMINAL = 0.79;

    private record Best(PortId peer, LinkRate rate) {}

    private @Nullable Best[] best = new Best[0];

    void remap(LinkMapping mapping) {
        best = mapping.carry(best, new Best[mapping.size()]);
    }

    List<Fault> find(SweepContext scene, IntPredicate isGone) {
        Topology topology = scene.topology();
        PeerRates peers = new PeerRates(topology, scene.hosts());
        Map<Integer, PlannedCable> planned = plannedRates(scene);
        List<Fault> faults = new ArrayList<>();
        for (int link = 0; link < topology.linkCount(); link++) {
            boolean inside = topology.node(topology.target(link)).kind() == NodeKind.AGGREGATION_NODE;
            if (!scene.isStableEnd(link)
                    || inside
                    || isGone.test(link)
                    || !topology.rate(link).isKnown()) {
                continue;
            }
            double gbps = topology.gbps(link);
            LinkRate earlier = remember(topology, link);
            PlannedCable plan = planned.get(link);
            if (plan != null) {
                boolean exact = plan.rate().isKnown();
                if (gbps < plan.gbps() * (exact ? 1 : DATA_OF_NOMINAL)) {
                    String rate = exact ? plan.rate().toString() : Math.round(plan.gbps()) + " Gb/s";
                    faults.add(fault(scene, link, Severity.WARNING, plan.gbps(), rate, Baseline.PLAN));
                }
            } else if (gbps < earlier.gbps()) {
                faults.add(fault(scene, link, Severity.WARNING, earlier.gbps(), earlier.toString(), Baseline.PAST));
            } else {
                LinkRate usual = peers.usual(link);
                LinkRate couldBe = topology.cable(link).couldBe();
                if (gbps < usual.gbps()) {
                    faults.add(fault(scene, link, Severity.WARNING, usual.gbps(), usual.toString(), Baseline.PEERS));
                } else if (couldBe.isKnown()) {
                    // Where many links are alike in this, their cables were most likely bought for the lower rate.
                    Severity severity = peers.isOfAClass(link) ? Severity.INFO : Severity.WARNING;
                    faults.add(fault(scene, link, severity, couldBe.gbps(), couldBe.toString(), Baseline.BOTH_ENDS));
                }
            }
        }
        return faults;
    }

    /** The highest rate at which these two ports have been joined. */
    private LinkRate remember(Topology topology, int link) {
        PortId peer = topology.portId(topology.reverse(link));
        Best known = best[link];
        if (known == null || !known.peer().equals(peer) || known.rate().gbps() < topology.gbps(link)) {
            known = new Best(peer, topology.rate(link));
            best[link] = known;
        }
        return known.rate();
    }

    private static Map<Integer, PlannedCable> plannedRates(SweepContext scene) {
        Map<Integer, PlannedCable> planned = new HashMap<>();
        for (Racks.Row row : scene.racks().rows()) {
            if (row.a() instanceof PlannedPorts.Found a
                    && row.b() instanceof PlannedPorts.Found b
                    && b.port().equals(MovedCables.peer(scene.topology(), a.port()))
                    && !Double.isNaN(row.cable().gbps())) {
                planned.put(scene.topology().link(a.port()), row.cable());
                planned.put(scene.topology().link(b.port()), row.cable());
            }
        }
        return planned;
    }

    private static Fault fault(
            SweepContext scene, int link, Severity severity, double gbps, String rate, Baseline baseline) {
        return scene.onCable(
                Fault.Kind.DEGRADED,
                link,
                severity,
                Fault.Figures.rates(scene.topology().gbps(link), gbps),
                new FaultDetail.Rates(scene.topology().rate(link).toString(), rate, baseline));
    }
}

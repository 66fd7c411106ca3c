package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.analytics.Wording;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/** Finds the hosts that should get no new jobs: those with a bad or lost cable, and those that take data too slowly. */
final class HostsToDrain {
    private HostsToDrain() {}

    /** @param adapter its node index */
    record Cause(int adapter, PortId place, String trouble) {}

    static List<Cause> causes(Diagnosis diagnosis, List<BadCable> cables) {
        Topology topology = diagnosis.topology();
        List<Cause> causes = new ArrayList<>();
        for (BadCable cable : cables) {
            causes.add(new Cause(
                    topology.target(cable.link()),
                    topology.portId(cable.link()),
                    "has a cable that " + cable.trouble()));
        }
        for (Root root : diagnosis.roots()) {
            if (root.kind() == RootKind.SLOW_HOST) {
                causes.add(
                        new Cause(topology.target(root.link()), topology.portId(root.link()), "takes data too slowly"));
            }
        }
        causes.removeIf(cause -> !topology.isHost(cause.adapter()));
        return causes;
    }

    /** The trouble of each host, once. A lost adapter is no longer among the nodes, so its host is found by name. */
    static Map<HostPool.Host, Cause> byHost(
            Topology topology,
            List<Cause> causes,
            List<Fault> faults,
            HostPool pool,
            HostRule rule,
            List<String> notes) {
        Map<HostPool.Host, Cause> byHost = new LinkedHashMap<>();
        for (Cause cause : causes) {
            pool.ofAdapter(cause.adapter())
                    .ifPresentOrElse(
                            host -> byHost.putIfAbsent(host, cause),
                            () -> notes.add(
                                    "Adapter " + topology.node(cause.adapter()).displayName() + " " + cause.trouble()
                                            + ", but its host is not known."));
        }
        for (Fault fault : faults) {
            CableEnd peer = fault.peer();
            if (fault.kind() == Fault.Kind.VANISHED
                    && peer != null
                    && peer.kind() == NodeKind.ADAPTER
                    && topology.link(peer.port()) == Topology.ABSENT) {
                rule.hostOf(CableRepair.nodeAt(peer))
                        .flatMap(pool::named)
                        .ifPresent(host ->
                                byHost.putIfAbsent(host, new Cause(Topology.ABSENT, fault.port(), "has lost a cable")));
            }
        }
        return byHost;
    }

    static List<Remedy> remedies(Map<HostPool.Host, Cause> troubled, HostPool pool, List<String> notes) {
        Map<String, Long> inService = pool.all()
                .filter(HostPool.Host::isInService)
                .collect(Collectors.groupingBy(HostPool.Host::kind, HashMap::new, Collectors.counting()));
        List<Remedy> remedies = new ArrayList<>();
        troubled.forEach((host, cause) -> {
            String subject = "Host " + host.name() + " " + cause.trouble();
            if (!host.isInService()) {
                notes.add(subject + ", and is already " + host.state() + ".");
            } else if (!RemedyCommands.isOneName(host.name())) {
                notes.add(subject + ". No command is given, since Slurm would not read that name as one host.");
            } else {
                long left = inService.merge(host.kind(), -1L, Long::sum);
                remedies.add(new Remedy(
                        Remedy.Kind.DRAIN_HOST,
                        cause.place(),
                        null,
                        List.of(host.name()),
                        subject + ". Drain it: running jobs go on, and no new one starts there.",
                        List.of(RemedyCommands.drain(host.name(), "InfiniBand: " + cause.trouble())),
                        List.of(RemedyCommands.resume(host.name())),
                        "That leaves " + Wording.count(left, "host") + " of its kind in service.",
                        null));
            }
        });
        return remedies;
    }
}

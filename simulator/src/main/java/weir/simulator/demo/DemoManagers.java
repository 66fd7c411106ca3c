package weir.simulator.demo;

import java.time.Instant;
import java.util.List;
import weir.fabric.Nanos;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.management.Management;
import weir.fabric.management.RoutingEngine;
import weir.fabric.management.SubnetManager;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/**
 * The demo's two subnet managers, on its first two storage hosts. Once, the master dies and the standby takes over.
 * When it is back, it takes over again by its higher priority.
 */
final class DemoManagers {
    static final long DIES_SECOND = 240;
    static final long TAKEOVER_SECOND = 270;
    static final long RETURNS_SECOND = 390;

    private static final long COUNTED_EVERY_SECONDS = 600;
    private static final long PACKETS_PER_SECOND = 4;
    private static final String ENGINE = "updn";

    private final Port first;
    private final Port second;

    DemoManagers(Topology topology) {
        Hosts hosts = new Hosts(topology, HostRule.DEFAULT);
        List<Port> ports = hosts.named("store").stream()
                .map(host ->
                        topology.node(hosts.adaptersOf(host).get(0)).ports().get(0))
                .toList();
        first = ports.get(0);
        second = ports.get(1);
    }

    /** @param advised whether the switches hold tables that were loaded, and not the engine's own */
    Management at(Instant zero, long now, boolean advised) {
        boolean away = now >= DIES_SECOND && now < RETURNS_SECOND;
        boolean replaced = away && now >= TAKEOVER_SECOND;
        long counted = now - now % COUNTED_EVERY_SECONDS;
        SubnetManager usual = new SubnetManager(
                first.portGuid(), first.lid(), SubnetManager.Role.MASTER, 14, 480_000 + PACKETS_PER_SECOND * counted);
        SubnetManager spare = new SubnetManager(
                second.portGuid(),
                second.lid(),
                replaced ? SubnetManager.Role.MASTER : SubnetManager.Role.STANDBY,
                10,
                1_100 + counted / 10);
        RoutingEngine engine = new RoutingEngine(
                List.of(RoutingEngine.FILE, ENGINE),
                advised ? List.of() : List.of(RoutingEngine.FILE),
                advised ? RoutingEngine.FILE : ENGINE);
        return new Management(
                List.of(away ? usual.silent() : usual, spare),
                true,
                away && !replaced ? RoutingEngine.UNKNOWN : engine,
                null,
                Nanos.of(zero.plusSeconds(counted)));
    }
}

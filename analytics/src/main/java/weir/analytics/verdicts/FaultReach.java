package weir.analytics.verdicts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.Guid;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * Tells which faults each job met: those on its hosts' cables, and those on its ways between switches, while it ran.
 * Under static tables a way is a route, of its flows where those are known and else between any two of its adapters.
 * Where routing spreads traffic, and for a cable or switch that is gone, it is any shortest path.
 *
 * <p>An instance serves one topology and one set of tables, and works out each pair of a job and a fault once. One
 * thread uses it.
 */
public final class FaultReach {
    /** These are about what Weir can see or foresees, and do nothing to traffic. */
    private static final Set<Fault.Kind> HARMLESS = EnumSet.of(
            Fault.Kind.FADING,
            Fault.Kind.UNPLANNED,
            Fault.Kind.PLAN_UNMATCHED,
            Fault.Kind.STUCK_COUNTER,
            Fault.Kind.CONTRADICTED_COUNTER);

    private final Forwarding routes;
    private final Topology topology;
    private final HostRule hostRule;
    private final Map<List<Guid>, Shortcut> shortcuts = new HashMap<>();
    private IdentityHashMap<List<int[]>, JobPaths> lastPaths = new IdentityHashMap<>();

    public FaultReach(Forwarding routes, HostRule hostRule) {
        this.routes = routes;
        this.hostRule = hostRule;
        topology = routes.topology();
    }

    /** By the id of each job that met any, its faults in the order given. */
    public Map<String, List<Fault>> of(List<Fault> faults, List<PlacedJob> jobs, Window window, DemandEstimate demand) {
        if (faults.isEmpty() || jobs.isEmpty()) {
            return Map.of();
        }
        Inquiry inquiry = new Inquiry(faults, jobs, window, demand);
        Map<String, List<Fault>> met = new HashMap<>();
        for (Fault fault : faults) {
            // One that last showed before the window is listed because it is still held.
            long from = Math.min(fault.firstNanos(), window.mean().endNanos());
            long to = Math.max(fault.lastNanos(), window.mean().startNanos() + 1);
            BitSet frames = new BitSet();
            for (int index = 0; index < window.size(); index++) {
                Frame frame = window.frames().get(index);
                frames.set(index, frame.endNanos() >= from && frame.startNanos() < to);
            }
            inquiry.jobsAt(fault, frames)
                    .filter(job -> job.frames().intersects(frames))
                    .map(job -> job.job().id())
                    .distinct()
                    .forEach(id ->
                            met.computeIfAbsent(id, first -> new ArrayList<>()).add(fault));
        }
        shortcuts.keySet().retainAll(inquiry.asked);
        lastPaths = inquiry.paths;
        return met;
    }

    /** The work on one window. */
    private final class Inquiry {
        private record Tenant(String host, PlacedJob job) {}

        private final List<PlacedJob> jobs;
        private final Window window;
        private final DemandEstimate demand;
        private final BitSet faultyLinks = new BitSet();
        private final Set<List<Guid>> asked = new HashSet<>();
        private final IdentityHashMap<List<int[]>, JobPaths> paths = new IdentityHashMap<>();
        private final Map<String, List<Tenant>> tenants = new HashMap<>();

        /** For each job whose flows are known, the leaves of those that do not stay on one. */
        private final Map<String, BitSet> leavesOfFlows = new HashMap<>();

        private final IdentityHashMap<ForwardingTables, Traced> underTables = new IdentityHashMap<>();

        /** @param flowsOver by faulty link, the jobs whose known flows take it in either direction */
        private record Traced(TableForwarding tables, Map<Integer, Set<String>> flowsOver) {}

        Inquiry(List<Fault> faults, List<PlacedJob> jobs, Window window, DemandEstimate demand) {
            this.jobs = jobs;
            this.window = window;
            this.demand = demand;
            faults.stream()
                    .mapToInt(this::linkOf)
                    .filter(link -> link != Topology.ABSENT)
                    .forEach(faultyLinks::set);
            Demand flows = demand.wanted();
            knownFlows().forEach(flow -> {
                BitSet leaves = leavesOfFlows.computeIfAbsent(demand.jobOf(flow).id(), first -> new BitSet());
                if (leaf(flows.source(flow)) != leaf(flows.destination(flow))) {
                    leaves.set(leaf(flows.source(flow)));
                    leaves.set(leaf(flows.destination(flow)));
                }
            });
            for (PlacedJob job : jobs) {
                for (String host : job.job().hosts()) {
                    tenants.computeIfAbsent(Hosts.shortName(host), first -> new ArrayList<>())
                            .add(new Tenant(host, job));
                }
            }
        }

        Stream<PlacedJob> jobsAt(Fault fault, BitSet frames) {
            CableEnd peer = fault.peer();
            if (fault.kind() == Fault.Kind.SWITCH_DOWN) {
                return surroundings(fault).stream()
                        .flatMap(around -> Stream.concat(
                                around.hosts().stream().flatMap(this::jobsOn),
                                jobsThrough(
                                        List.of(fault.port().guid()),
                                        () -> Shortcut.ofSwitch(topology, around.switches()))));
            }
            if (fault.detail() instanceof FaultDetail.Host down) {
                return jobsOn(down.host());
            }
            if (peer == null || HARMLESS.contains(fault.kind())) {
                return Stream.empty();
            }
            if (fault.end().kind() != NodeKind.SWITCH || peer.kind() != NodeKind.SWITCH) {
                return Stream.of(fault.end(), peer)
                        .flatMap(end -> hostOf(end).stream())
                        .flatMap(this::jobsOn);
            }
            int link = linkOf(fault);
            if (link == Topology.ABSENT || !routes.followsTables()) {
                Guid one = fault.port().guid();
                Guid other = peer.port().guid();
                return jobsThrough(List.of(one, other), () -> Shortcut.ofCable(topology, one, other));
            }
            return frames.stream().boxed().flatMap(frame -> {
                ForwardingTables tables = window.frames().get(frame).state().tables();
                boolean repeats = frame > 0
                        && frames.get(frame - 1)
                        && window.frames().get(frame - 1).state().tables().equals(tables);
                return repeats || tables.isEmpty() ? Stream.empty() : jobsRoutedOver(link, tables);
            });
        }

        private Stream<PlacedJob> jobsOn(String host) {
            return tenants.getOrDefault(Hosts.shortName(host), List.of()).stream()
                    .filter(tenant ->
                            tenant.host.equalsIgnoreCase(host) || !tenant.host.contains(".") || !host.contains("."))
                    .map(Tenant::job);
        }

        private Stream<PlacedJob> jobsThrough(List<Guid> switches, Supplier<Shortcut> make) {
            asked.add(switches);
            Shortcut way = shortcuts.computeIfAbsent(switches, first -> make.get());
            return jobs.stream().filter(job -> pathsOf(job).mayTake(way));
        }

        private Stream<PlacedJob> jobsRoutedOver(int link, ForwardingTables tables) {
            Traced traced = underTables.computeIfAbsent(tables, this::trace);
            Set<String> crossing = traced.flowsOver.getOrDefault(link, Set.of());
            return jobs.stream()
                    .filter(job -> leavesOfFlows.containsKey(job.job().id())
                            ? crossing.contains(job.job().id())
                            : pathsOf(job).isRoutedOver(traced.tables, link));
        }

        private Traced trace(ForwardingTables then) {
            TableForwarding tables = then.equals(window.mean().state().tables())
                    ? (TableForwarding) routes
                    : new TableForwarding(topology, then);
            Map<Integer, Set<String>> over = new HashMap<>();
            Demand flows = demand.wanted();
            knownFlows().forEach(flow -> {
                for (int hop : tables.between(topology.target(flows.source(flow)), flows.destination(flow))
                        .links()) {
                    int link = Math.min(hop, topology.reverse(hop));
                    if (faultyLinks.get(link)) {
                        over.computeIfAbsent(link, first -> new HashSet<>())
                                .add(demand.jobOf(flow).id());
                    }
                }
            });
            return new Traced(tables, over);
        }

        private IntStream knownFlows() {
            return IntStream.range(0, demand.wanted().size())
                    .filter(flow -> demand.jobOf(flow).isTrusted());
        }

        /** The placer gives a job the same list of links from one window to the next. */
        private JobPaths pathsOf(PlacedJob job) {
            return paths.computeIfAbsent(job.hosts(), links -> {
                BitSet known = leavesOfFlows.get(job.job().id());
                BitSet leaves = known != null
                        ? known
                        : job.links().map(this::leaf).collect(BitSet::new, BitSet::set, BitSet::or);
                JobPaths last = lastPaths.get(links);
                return last != null && last.leaves().equals(leaves) ? last : new JobPaths(topology, job, leaves);
            });
        }

        private int leaf(int adapterLink) {
            return topology.switches().target(adapterLink);
        }

        /** The lower of the two links of a fault's cable, if that is still in place. */
        private int linkOf(Fault fault) {
            int link = topology.link(fault.port());
            CableEnd peer = fault.peer();
            return link != Topology.ABSENT
                            && peer != null
                            && topology.portId(topology.reverse(link)).equals(peer.port())
                    ? Math.min(link, topology.reverse(link))
                    : Topology.ABSENT;
        }

        /** An adapter whose cable is gone may be gone with it, and then the fault has its name. */
        private Optional<String> hostOf(CableEnd end) {
            Guid guid = end.port().guid();
            return end.kind() != NodeKind.ADAPTER
                    ? Optional.empty()
                    : hostRule.hostOf(topology.node(guid)
                            .orElseGet(() -> new Node(guid, end.kind(), end.name(), 0, null, List.of())));
        }

        /** A fault that was stored without them has them from the first frame, if the switch was still there. */
        private Optional<FaultDetail.Surroundings> surroundings(Fault fault) {
            if (fault.detail() instanceof FaultDetail.Surroundings stored) {
                return Optional.of(stored);
            }
            Topology then = window.frames().get(0).topology();
            int node = then.indexOf(fault.port().guid());
            return node == Topology.ABSENT
                    ? Optional.empty()
                    : Optional.of(FaultDetail.Surroundings.of(then, node, far -> hostRule.hostOf(then.node(far))));
        }
    }
}

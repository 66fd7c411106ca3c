package weir.analytics.hosts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import weir.analytics.Finding.Severity;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.hosts.HostTrouble.Kind;
import weir.analytics.report.Diagnosis;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * Finds what is wrong with hosts themselves: their cables, their adapters and their leaves. What lies further in, and
 * congestion, would follow a job to other hosts.
 */
final class HostTroubles {
    /** A drained host carries no load, so what only load can prove is tried with jobs after this long. */
    static final Duration TRIAL_WAIT = Duration.ofHours(1);

    private final Topology topology;
    private final HostRule rule;
    private final List<HostTrouble> found = new ArrayList<>();
    private final List<String> nameless = new ArrayList<>();

    HostTroubles(Diagnosis diagnosis, List<Fault> faults, List<CableRecord> cables, HostRule rule) {
        this.rule = rule;
        topology = diagnosis.topology();
        cables.forEach(cable -> read(cable, diagnosis.mean().endNanos()));
        faults.forEach(this::read);
        for (Root root : diagnosis.roots()) {
            int link = root.link();
            if (root.kind() == RootKind.SLOW_HOST) {
                add(
                        Kind.SLOW_HOST,
                        topology.node(topology.target(link)),
                        topology.portId(link),
                        topology.node(topology.source(link)).displayName() + " port " + topology.portNumber(link));
            }
        }
        found.sort(Comparator.comparing(HostTrouble::kind));
    }

    /** The most telling first. */
    List<HostTrouble> found() {
        return found;
    }

    /** A sentence on each adapter in trouble whose host is not known. */
    List<String> nameless() {
        return nameless;
    }

    /** Whether its repair is being checked, and it is too early to give the check its load by a job. */
    static boolean awaitsCheck(CableRecord cable, long nanos) {
        return cable.state() == CableState.REPAIRED
                && nanos - Objects.requireNonNull(cable.sinceNanos()) < TRIAL_WAIT.toNanos();
    }

    private void read(CableRecord cable, long nanos) {
        if (cable.state() == CableState.CHECK_FAILED) {
            onCable(Kind.CHECK_FAILED, cable.end(), cable.peer());
        } else if (cable.outOfService() && (cable.state() != CableState.REPAIRED || awaitsCheck(cable, nanos))) {
            onCable(Kind.OUT_OF_SERVICE, cable.end(), cable.peer());
        }
    }

    private void read(Fault fault) {
        CableEnd end = fault.end();
        if (fault.detail() instanceof FaultDetail.Surroundings around) {
            around.hosts().forEach(host -> found.add(new HostTrouble(host, Kind.SWITCH_DOWN, end.port(), end.name())));
        } else if (fault.detail() instanceof FaultDetail.Host away) {
            onCable(Kind.HOST_DOWN, away.switchPort(), end);
        } else if (fault.peer() != null) {
            Kind kind = switch (fault.kind()) {
                case VANISHED -> Kind.VANISHED;
                case INACTIVE -> Kind.INACTIVE;
                case FLAPPING -> Kind.FLAPPING;
                case SYMBOL_ERRORS, RECEIVE_ERRORS -> Kind.ERRORS;
                case DEGRADED -> Kind.DEGRADED;
                default -> null;
            };
            // A cable that a technician has pulled is no news, but a job would miss it all the same.
            if (kind == Kind.VANISHED || kind == Kind.INACTIVE || (kind != null && fault.severity() != Severity.INFO)) {
                onCable(kind, end, fault.peer());
                onCable(kind, fault.peer(), end);
            }
        }
    }

    private void onCable(Kind kind, CableEnd near, CableEnd far) {
        add(
                kind,
                topology.node(far.port().guid()).orElseGet(far::node),
                near.port(),
                near.name() + " port " + near.port().port());
    }

    private void add(Kind kind, Node adapter, PortId place, String where) {
        if (adapter.kind() == NodeKind.ADAPTER) {
            rule.hostOf(adapter)
                    .ifPresentOrElse(
                            host -> found.add(new HostTrouble(host, kind, place, where)),
                            () -> nameless.add("Adapter " + adapter.displayName() + " " + kind.clause()
                                    + ", but its host is not known."));
        }
    }
}

package weir.server.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.fabric.topology.Topology;

/**
 * The series on what is wrong with one fabric. Only the worst of each kind are named, so ten thousand dead cables
 * neither flood Prometheus nor crowd out the one finding of another kind.
 */
record TroubleMetrics(Exposition out, Labels fabric) {
    static final int WORST_OF_A_KIND = 100;

    void findings(List<Finding> findings, Topology topology) {
        findings.stream()
                .collect(Collectors.groupingBy(finding ->
                        fabric.add("kind", finding.kind()).add("severity", Wording.word(finding.severity()))))
                .forEach((kind, alike) -> {
                    out.gauge("weir_findings", "Current findings of a kind and severity.", kind, alike.size());
                    for (Finding finding :
                            worst(alike, Finding.BY_HARM.reversed().thenComparing(Finding::place))) {
                        out.gauge(
                                "weir_finding",
                                "1 for each of the worst findings of a kind and severity. Port 0 is the whole node.",
                                kind.merge(PlaceLabels.of(topology, finding.place())),
                                1);
                    }
                });
    }

    void congestion(Diagnosis diagnosis) {
        double lostGbps = diagnosis.lostGbps();
        if (Double.isNaN(lostGbps)) {
            return;
        }
        out.bandwidth(
                "weir_lost_bytes_per_second", "What the adapters could have sent while held back.", fabric, lostGbps);
        Topology topology = diagnosis.topology();
        for (RootKind cause : RootKind.values()) {
            Labels kind = fabric.add("kind", Wording.word(cause));
            List<Root> roots = diagnosis.roots().stream()
                    .filter(root -> root.kind() == cause)
                    .toList();
            out.bandwidth(
                    "weir_cause_lost_bytes_per_second",
                    "The part of the lost bandwidth that roots of this kind cause.",
                    kind,
                    roots.stream().mapToDouble(Root::lostGbps).sum());
            for (Root root :
                    worst(roots, Comparator.comparingDouble(Root::lostGbps).reversed())) {
                out.bandwidth(
                        "weir_root_lost_bytes_per_second",
                        "The part of the lost bandwidth that this root causes.",
                        kind.merge(PlaceLabels.of(topology, topology.portId(root.link()))),
                        root.lostGbps());
            }
        }
    }

    void cables(List<Fault> faults, Topology topology) {
        faults.stream()
                .filter(fault -> fault.port().port() != 0)
                .collect(Collectors.groupingBy(Fault::kind))
                .values()
                .forEach(alike -> worst(alike, Fault.BY_HARM.reversed().thenComparing(Fault::port))
                        .forEach(fault -> cable(fault, topology)));
    }

    private void cable(Fault fault, Topology topology) {
        CableEnd peer = fault.peer();
        Labels cable = fabric.merge(PlaceLabels.of(topology, fault.port()))
                .add("kind", Wording.word(fault.kind()))
                .add("peer_name", peer == null ? "" : peer.name())
                .add("peer_port", peer == null ? "" : String.valueOf(peer.port().port()));
        Fault.Figures figures = fault.figures();
        out.gauge("weir_cable_bit_error_ratio", "A faulty cable's bit error rate.", cable, figures.bitErrorRate());
        out.gauge(
                "weir_cable_errors_per_second",
                "Its errors, discards or downs, by the kind of its fault.",
                cable,
                figures.seconds() > 0 ? figures.count() / figures.seconds() : Double.NaN);
        out.bandwidth(
                "weir_cable_missing_bytes_per_second",
                "What a degraded cable lacks of its rate.",
                cable,
                figures.expectedGbps() - figures.gbps());
    }

    private static <T> List<T> worst(List<T> all, Comparator<T> worstFirst) {
        return all.stream().sorted(worstFirst).limit(WORST_OF_A_KIND).toList();
    }
}

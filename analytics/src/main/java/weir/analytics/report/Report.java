package weir.analytics.report;

import java.util.List;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.frame.Frame;
import weir.analytics.health.Fault;
import weir.analytics.tpr.DemandImpacts;
import weir.fabric.Provenance;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;

/**
 * What Weir makes of a fabric, now or over a past period.
 *
 * @param frames those behind the diagnosis, oldest first
 */
public record Report(
        Provenance provenance, RoutingMode routingMode, List<Frame> frames, Diagnosis diagnosis, List<Fault> faults) {
    /** TPR's impacts for this report's frames. */
    public DemandImpacts impacts() {
        return new DemandImpacts(diagnosis.demand(), routes());
    }

    public Usage usage(Hosts hosts) {
        return new Usage(diagnosis, routes(), hosts);
    }

    private Forwarding routes() {
        return Forwarding.of(diagnosis.topology(), diagnosis.mean().state().tables(), routingMode);
    }

    public List<Finding> findings() {
        return Stream.concat(diagnosis.findings().stream(), faults.stream().map(Fault::toFinding))
                .toList();
    }
}

package weir.json.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.health.FaultSpan;
import weir.fabric.Nanos;
import weir.fabric.topology.NodeKind;

class ManagerEventJsonTest {
    private static FaultSpan span(
            Fault.Kind kind, Severity severity, FaultDetail detail, long first, long start, long end) {
        CableEnd nowhere = new CableEnd(Finding.WHOLE_FABRIC, NodeKind.SWITCH, "", null, null, null);
        return new FaultSpan(
                new Fault(kind, nowhere, null, Fault.Figures.NONE, detail, first, end, severity), start, end);
    }

    @Test
    void spansOnBothSidesOfARestartAreOneEventAndEachFailoverIsItsOwn() {
        FaultDetail last = new FaultDetail.Managers(List.of("a"), List.of());
        FaultDetail.Change there = new FaultDetail.Change(40, "a", "b");
        FaultDetail.Change back = new FaultDetail.Change(60, "b", "a");

        List<ManagerEventJson> events = ManagerEventJson.of(List.of(
                span(Fault.Kind.NO_MASTER, Severity.INFO, last, 10, 10, 15),
                span(Fault.Kind.NO_MASTER, Severity.CRITICAL, last, 10, 20, 30),
                span(Fault.Kind.FAILOVER, Severity.WARNING, new FaultDetail.Changes(List.of(there)), 40, 40, 45),
                span(Fault.Kind.FAILOVER, Severity.WARNING, new FaultDetail.Changes(List.of(there, back)), 40, 50, 70),
                span(Fault.Kind.NO_MASTER, Severity.CRITICAL, last, 80, 80, 90)));

        assertThat(events)
                .extracting(
                        event -> Nanos.of(event.start()),
                        ManagerEventJson::end,
                        ManagerEventJson::severity,
                        ManagerEventJson::to)
                .containsExactly(
                        tuple(80L, Nanos.toInstant(90), Severity.CRITICAL, null),
                        tuple(60L, null, Severity.WARNING, "a"),
                        tuple(40L, null, Severity.WARNING, "b"),
                        tuple(10L, Nanos.toInstant(30), Severity.CRITICAL, null));
    }
}

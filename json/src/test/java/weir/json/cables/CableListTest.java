package weir.json.cables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.cables.CableEntry;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

class CableListTest {
    @Test
    void bothEndsAreListedAndAFormulaStaysText() {
        CableEnd near = new CableEnd(new PortId(new Guid(1), 17), NodeKind.SWITCH, "=cmd()", "1/9/1", "C1, U40", "+X");
        CableEnd far = new CableEnd(new PortId(new Guid(2), 1), NodeKind.SWITCH, "spine", null, null, null);

        assertThat(row(Fault.Kind.DISCARDS, near, far, null))
                .startsWith("warning,discards,'=cmd(),17,1/9/1,\"C1, U40\",'+X,0x0000000000000001,"
                        + "spine,1,,,,0x0000000000000002,\"'=cmd() port 17")
                .contains("discarded 3 packets for spine port 1 in 10 seconds.\",\"Look for congestion");
    }

    @Test
    void aWholeNodeHasNoPortAndNoOtherEnd() {
        CableEnd whole = new CableEnd(new PortId(new Guid(1), 0), NodeKind.SWITCH, "leaf", null, null, null);

        assertThat(row(Fault.Kind.SWITCH_DOWN, whole, null, new FaultDetail.Others(0)))
                .startsWith("warning,switchDown,leaf,,,,,0x0000000000000001,,,,,,,"
                        + "\"Switch leaf is down, with 3 cables.\",Check its power and its management port.,");
    }

    @Test
    void aCableWithTwoFaultsHasOneRowWithItsTicket() {
        CableEnd near = new CableEnd(new PortId(new Guid(1), 17), NodeKind.SWITCH, "leaf", null, null, null);
        CableEnd far = new CableEnd(new PortId(new Guid(2), 1), NodeKind.SWITCH, "spine", null, null, null);
        Fault.Figures three = new Fault.Figures(3, 10, Double.NaN, Double.NaN, Double.NaN);
        List<Fault> faults = List.of(
                new Fault(Fault.Kind.FLAPPING, far, near, three, null, 0, 0, Finding.Severity.CRITICAL),
                new Fault(Fault.Kind.DISCARDS, near, far, three, null, 0, 0, Finding.Severity.WARNING));
        CableRecord record = CableRecord.blank(near, far)
                .with(new CableEvent(CableEvent.Step.TICKETED, 0, "ada", "", "=OPS-7", null));

        assertThat(CableList.toCsv(CableEntry.of(faults, List.of(record)))
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .startsWith("critical,flapping,spine,1,")
                .endsWith(",flapping discards,ticketed,1970-01-01T00:00:00Z,false,'=OPS-7,0,false");
    }

    private static String row(Fault.Kind kind, CableEnd end, @Nullable CableEnd peer, @Nullable FaultDetail detail) {
        Fault.Figures figures = new Fault.Figures(3, 10, Double.NaN, Double.NaN, Double.NaN);
        Fault fault = new Fault(kind, end, peer, figures, detail, 0, 0, Finding.Severity.WARNING);
        return CableList.toCsv(CableEntry.of(List.of(fault), List.of()))
                .lines()
                .toList()
                .get(1);
    }
}

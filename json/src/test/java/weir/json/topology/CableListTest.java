package weir.json.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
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

    private static String row(Fault.Kind kind, CableEnd end, @Nullable CableEnd peer, @Nullable FaultDetail detail) {
        Fault.Figures figures = new Fault.Figures(3, 10, Double.NaN, Double.NaN, Double.NaN);
        Fault fault = new Fault(kind, end, peer, figures, detail, 0, 0, Finding.Severity.WARNING);
        return CableList.toCsv(List.of(fault)).lines().toList().get(1);
    }
}

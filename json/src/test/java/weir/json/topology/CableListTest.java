package weir.json.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

class CableListTest {
    @Test
    void bothEndsAreListedAndAFormulaStaysText() {
        CableEnd near = new CableEnd(new PortId(new Guid(1), 17), NodeKind.SWITCH, "=cmd()", "1/9/1", "C1, U40", "+X");
        CableEnd far = new CableEnd(new PortId(new Guid(2), 1), NodeKind.SWITCH, "spine", null, null, null);

        assertThat(row(near, far, "=cmd() runs at 2.5 Gb/s. Reseat it."))
                .startsWith("warning,degraded,'=cmd(),17,1/9/1,\"C1, U40\",'+X,0x0000000000000001,"
                        + "spine,1,,,,0x0000000000000002,'=cmd() runs at 2.5 Gb/s.,Reseat it.,");
    }

    @Test
    void aWholeNodeHasNoPortAndNoOtherEnd() {
        CableEnd whole = new CableEnd(new PortId(new Guid(1), 0), NodeKind.SWITCH, "leaf", null, null, null);

        assertThat(row(whole, null, "It is slow. Very. Check it."))
                .startsWith("warning,degraded,leaf,,,,,0x0000000000000001,,,,,,,It is slow. Very.,Check it.,");
    }

    private static String row(CableEnd end, @Nullable CableEnd peer, String sentence) {
        Fault fault = new Fault(
                Fault.Kind.DEGRADED,
                end.port(),
                end,
                peer,
                Fault.Figures.NONE,
                0,
                0,
                Finding.Severity.WARNING,
                sentence);
        return CableList.toCsv(List.of(fault)).lines().toList().get(1);
    }
}

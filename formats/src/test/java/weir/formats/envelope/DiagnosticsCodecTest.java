package weir.formats.envelope;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;

class DiagnosticsCodecTest {
    @Test
    void theDiagnosticsOfTwoCollectorsArriveJoined() {
        List<Sweep> sweeps = new ArrayList<>();
        SweepAssembler assembler =
                new SweepAssembler(version -> Optional.empty(), assembled -> sweeps.add(assembled.sweep()));
        Diagnostics east = new Diagnostics(Map.of(
                new PortId(new Guid(-1), 200), new PortDiagnostics(Map.of(Gauge.RAW_BER, 3e-7), "Acme", null, "")));
        Diagnostics west = new Diagnostics(Map.of(
                new PortId(new Guid(2), 1), new PortDiagnostics(Map.of(Gauge.RX_POWER_DBM, -4.5), null, "P-9", "S77")));
        for (long slot = 0; slot < 2; slot++) {
            Sweep empty = new Sweep(new Slot(slot, 1), FabricState.UNKNOWN, Readings.EMPTY, List.of());
            Map.of("east", east, "west", west)
                    .forEach((name, own) -> new SweepEncoder(
                                    new FabricId("f"), new Origin(name, "ufm", Provenance.MEASURED), RoutingMode.ECMP)
                            .encode(new Sweep(empty.slot(), empty.state().with(own), Readings.EMPTY, List.of()))
                            .forEach(message -> assembler.accept(message, 0)));
        }
        assembler.flush();
        assertThat(sweeps.get(1).state().diagnostics().byPort())
                .hasSize(2)
                .containsAllEntriesOf(east.byPort())
                .containsAllEntriesOf(west.byPort());
    }
}

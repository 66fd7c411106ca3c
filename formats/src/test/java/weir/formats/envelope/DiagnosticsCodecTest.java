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
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.wire.Wire;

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

    @Test
    void everyPartComesBackAndWhatTheReleaseWroteIsRead() throws EnvelopeException {
        PortId port = new PortId(new Guid(2), 1);
        Diagnostics whole = new Diagnostics(Map.of(
                port,
                new DiagnosticsBuilder()
                        .module("Acme", "P-9", "S77")
                        .gauge(Gauge.RAW_BER, 3e-7)
                        .lanes(Gauge.RX_POWER_DBM, 1.234, Double.NaN, -40)
                        .alarms(Gauge.RX_POWER_DBM, -8.5, 6)
                        .fecHistogram(9e15, 12, 0)
                        .build(0)
                        .orElseThrow()
                        .at(1L << 60, SignalDays.of(1L << 59, Map.of(Gauge.FEC_TAIL, 3.0)))));
        Wire.Diagnostics.Builder released = Wire.Diagnostics.newBuilder();
        released.addPortsBuilder()
                .setGuid(2)
                .setPort(1)
                .setVendor("Acme")
                .setSerial("S77")
                .addGaugesBuilder()
                .setName("RAW_BER")
                .setValue(3e-7);

        assertThat(DocumentCodec.decodeDiagnostics(
                        DocumentCodec.encode(DocumentKind.DIAGNOSTICS, FabricState.UNKNOWN.with(whole))))
                .isEqualTo(whole);
        assertThat(DiagnosticsCodec.read(released.build()).of(port))
                .contains(new PortDiagnostics(Map.of(Gauge.RAW_BER, 3e-7), "Acme", null, "S77"));
    }
}

package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.envelope.SweepEncoder;
import weir.formats.envelope.SweepFile;

class RecordedSweepsTest {
    private static List<Sweep> record(Path folder, String fabric) throws IOException {
        String text = "1772442000\n" + Samples.extended(21, 1, 5) + "1772442010\n" + Samples.extended(21, 1, 6);
        List<Sweep> sweeps = Samples.read(Samples.TABLE + text).sweeps(Samples.topology(), warning -> {});
        SweepEncoder encoder = new SweepEncoder(
                new FabricId(fabric), new Origin("one", "demo", Provenance.SIMULATED), RoutingMode.STATIC);
        for (int i = 0; i < sweeps.size(); i++) {
            try (SweepFile.Writer out = new SweepFile.Writer(Files.newOutputStream(folder.resolve(fabric + i)))) {
                out.write(encoder.encode(sweeps.get(i)));
            }
        }
        return sweeps;
    }

    @Test
    void givesBackWhatWasRecordedWhateverTheOrderOfFiles(@TempDir Path folder) throws IOException {
        List<Sweep> recorded = record(folder, "east");

        Contents contents = Dumps.read(List.of(folder.resolve("east1"), folder.resolve("east0")));

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.sweeps(Topology.EMPTY, warning -> {})).isEqualTo(recorded);
        assertThat(contents.topology()).isEqualTo(Samples.topology());
        assertThat(contents.tables().entryCount()).isEqualTo(3);
        assertThat(contents.counters().get(0).values()).containsEntry(Counter.XMIT_DATA.extended(), 6L);
        assertThat(contents.provenance()).isEqualTo(Provenance.SIMULATED);
    }

    @Test
    void refusesToMixFabrics(@TempDir Path folder) throws IOException {
        record(folder, "east");
        record(folder, "west");

        assertThatThrownBy(() -> Dumps.read(List.of(folder))).hasMessageContaining("[east, west]");
    }

    @Test
    void everyShardIsInTheFirstSweep(@TempDir Path folder) throws IOException {
        for (int port = 1; port <= 2; port++) {
            String text =
                    "1772442000\n" + Samples.extended(21, port, 5) + "1772442010\n" + Samples.extended(21, port, 6);
            SweepEncoder encoder = new SweepEncoder(
                    new FabricId("east"), new Origin("shard" + port, "mad", Provenance.MEASURED), RoutingMode.STATIC);
            for (Sweep sweep : Samples.read(text).sweeps(Samples.topology(), warning -> {})) {
                Path file = folder.resolve(sweep.slot().startNanos() + "-" + port);
                try (SweepFile.Writer out = new SweepFile.Writer(Files.newOutputStream(file))) {
                    out.write(encoder.encode(sweep));
                }
            }
        }

        assertThat(Dumps.read(List.of(folder)).sweeps(Topology.EMPTY, warning -> {}))
                .extracting(sweep -> sweep.readings().size())
                .containsExactly(2, 2);
    }
}

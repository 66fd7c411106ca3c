package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepEncoder;
import weir.store.Store;
import weir.store.TestDatabase;

/** A database that holds sweeps dated a year ahead, as an older Weir stored them. */
class FutureSweepsTest {
    private static final long STEP = 10 * Nanos.PER_SECOND;

    @Test
    void afterARestartTheyAreTheNewestOnlyOfARecording() {
        long right = Nanos.now() - STEP;
        long ahead = right + Duration.ofDays(365).toNanos();
        FabricState state = FabricState.of(TestFabric.tree(1, 2, 1).topology());
        try (Store store = Store.open(TestDatabase.PLAIN.create());
                InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            for (String source : List.of("mad", "replay")) {
                SweepEncoder encoder = new SweepEncoder(
                        new FabricId(source), new Origin("east", source, Provenance.MEASURED), RoutingMode.STATIC);
                for (long nanos : new long[] {right - STEP, ahead - STEP, ahead, right}) {
                    weir.storeOnly(encoder.encode(new Sweep(new Slot(nanos, STEP), state, Readings.EMPTY, List.of())));
                }
            }
            weir.restart();

            assertThat(weir.live.all())
                    .extracting(status -> status.slot().startNanos())
                    .containsExactly(right, ahead);
        }
    }
}

package weir.monitor.replay;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Origin;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceReader;
import weir.formats.trace.TraceWriter;

/**
 * What a trace holds besides its sweeps.
 *
 * @param settings those of its header
 * @param traffic the exact traffic between switches, which only a simulation counts
 */
public record TraceNotes(
        Map<String, String> settings, @Nullable SwitchTraffic traffic) {
    static TraceNotes of(TraceReader trace) {
        return new TraceNotes(trace.header().settings(), trace.traffic().orElse(null));
    }

    static TraceNotes read(byte[] stored) {
        try (TraceReader trace = TraceReader.open("the stored notes", new ByteArrayInputStream(stored))) {
            return of(trace);
        }
    }

    /** As a trace without sweeps. */
    byte[] toStored(FabricId fabric) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        TraceWriter trace = new TraceWriter(
                stored,
                new TraceHeader(fabric, "Notes", settings),
                new Origin("notes", "notes", Provenance.SIMULATED),
                RoutingMode.UNKNOWN);
        if (traffic != null) {
            trace.write(traffic);
        }
        trace.finish();
        return stored.toByteArray();
    }

    /** Roughly. */
    int bytes() {
        int switches = traffic == null ? 0 : traffic.switches().size();
        return 1024 + switches * switches * Long.BYTES + settings.toString().length();
    }
}

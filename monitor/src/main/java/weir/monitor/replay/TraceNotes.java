package weir.monitor.replay;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.demand.SwitchTraffic;
import weir.formats.trace.TraceReader;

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

    /** Roughly. */
    int bytes() {
        int switches = traffic == null ? 0 : traffic.switches().size();
        return 1024 + switches * switches * Long.BYTES + settings.toString().length();
    }
}

package weir.formats.trace;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import weir.fabric.FabricId;

/**
 * What a trace says of itself.
 *
 * @param title one line for people
 * @param settings what a program needs to repeat the run, in the order of writing
 */
public record TraceHeader(FabricId fabric, String title, Map<String, String> settings) {
    public TraceHeader {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }
}

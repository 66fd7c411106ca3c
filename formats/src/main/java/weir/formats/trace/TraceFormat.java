package weir.formats.trace;

import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.formats.UnusableInputException;
import weir.formats.input.InputFile;
import weir.formats.reader.FileFormat;
import weir.formats.reader.Place;

/** Reads a trace among other dumps. Its newest sweep gives the cables, tables and jobs. */
public final class TraceFormat implements FileFormat {
    private @Nullable String taken;

    @Override
    public String name() {
        return "Weir trace";
    }

    @Override
    public boolean recognises(InputFile file, byte[] head) {
        return TraceReader.recognises(head);
    }

    @Override
    public void read(InputStream in, Place place) {
        if (taken != null) {
            throw new UnusableInputException(
                    taken + " and " + place.file().name() + " are both traces, each of a run of its own; give one");
        }
        taken = place.file().name();
        try (TraceReader trace = TraceReader.open(taken, in)) {
            place.draft().traceSettings().putAll(trace.header().settings());
            FabricState newest = FabricState.UNKNOWN;
            for (Optional<TraceReader.Recorded> next = trace.next(); next.isPresent(); next = trace.next()) {
                Sweep sweep = next.get().sweep();
                place.draft().restsOn(next.get().origin().provenance());
                place.draft().routedBy(next.get().routingMode());
                place.draft().counters().add(sweep);
                sweep.problems().forEach(place::warn);
                if (sweep.state().topology().nodeCount() > 0) {
                    newest = sweep.state();
                }
            }
            place.draft().add(newest, place::warn);
            if (!trace.ending().isWhole()) {
                place.warn(trace.ending().describe());
            }
        }
    }
}

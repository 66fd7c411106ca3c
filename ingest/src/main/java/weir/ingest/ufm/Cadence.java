package weir.ingest.ufm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Register;
import weir.formats.ufm.PortSample;

/** How often one endpoint takes a sample, learnt from its answers, and whether its latest has gone into a sweep. */
final class Cadence {
    private static final int STEPS_KEPT = 4;

    private final Deque<Long> steps = new ArrayDeque<>();
    private long version;
    private List<Map<Register, Long>> lastUntimed = List.of();
    private @Nullable ReadTime since;
    private boolean first;
    private boolean fresh;

    /** Takes an answer with at least one sample. One without times is told from the last by its counters. */
    void see(List<PortSample> samples, ReadTime now) {
        OptionalLong newest = samples.stream()
                .flatMapToLong(sample -> sample.wallNanos().stream())
                .max();
        long next = newest.orElse(0);
        List<Map<Register, Long>> untimed = newest.isPresent()
                ? List.of()
                : samples.stream().map(PortSample::counters).toList();
        if (since != null && next == version && untimed.equals(lastUntimed)) {
            return;
        }
        long step = since == null ? 0 : newest.isPresent() ? next - version : now.nanosSince(since);
        // Without times, the first step only reaches back to the first poll.
        if (step > 0 && (newest.isPresent() || !first)) {
            steps.addLast(step);
        }
        if (steps.size() > STEPS_KEPT) {
            steps.removeFirst();
        }
        first = since == null;
        version = next;
        lastUntimed = untimed;
        since = now;
        fresh = true;
    }

    /** The shortest of the last steps, since a longer one may hide a sample that was not fetched. */
    OptionalLong periodNanos() {
        return steps.stream().mapToLong(Long::longValue).min();
    }

    /** For how long it has served the same sample. */
    long unchangedNanos(ReadTime now) {
        return since == null ? 0 : now.nanosSince(since);
    }

    boolean isFresh() {
        return fresh;
    }

    void swept() {
        fresh = false;
    }
}

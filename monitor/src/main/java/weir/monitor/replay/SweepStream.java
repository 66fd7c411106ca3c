package weir.monitor.replay;

import java.io.IOException;
import java.util.List;
import java.util.ListIterator;
import java.util.Optional;
import weir.fabric.Provenance;
import weir.fabric.sweep.Sweep;
import weir.monitor.settings.FileSettings;

/** Sweeps to be played, oldest first. One thread reads it, once. */
public interface SweepStream extends AutoCloseable {
    Provenance provenance();

    /** What the recording says of its fabric. */
    FileSettings told();

    Optional<Sweep> next() throws IOException, InterruptedException;

    /** The share that has been read, from 0 to 1. */
    double progress();

    /** Once there is no next sweep: where and why the recording breaks off, unless it is whole. */
    default Optional<String> damage() {
        return Optional.empty();
    }

    /** Once there is no next sweep: what else the recording held. */
    default Optional<TraceNotes> notes() {
        return Optional.empty();
    }

    @Override
    default void close() {}

    static SweepStream of(List<Sweep> sweeps, Provenance provenance, FileSettings told) {
        ListIterator<Sweep> remaining = sweeps.listIterator();
        return new SweepStream() {
            @Override
            public Provenance provenance() {
                return provenance;
            }

            @Override
            public FileSettings told() {
                return told;
            }

            @Override
            public Optional<Sweep> next() {
                return remaining.hasNext() ? Optional.of(remaining.next()) : Optional.empty();
            }

            @Override
            public double progress() {
                return remaining.hasNext() ? (double) remaining.nextIndex() / sweeps.size() : 1;
            }
        };
    }
}

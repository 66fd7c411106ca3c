package weir.monitor.replay;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import weir.analytics.report.FabricSettings;
import weir.fabric.Provenance;
import weir.fabric.sweep.Sweep;
import weir.formats.trace.Ending;
import weir.formats.trace.TraceReader;
import weir.monitor.settings.FileSettings;

/** The sweeps of a trace file. Its first sweep says whether it is simulated, and how it is routed. */
final class TraceSweeps implements SweepStream {
    private final SeekableByteChannel file;
    private final TraceReader reader;
    private final TraceReader.Recorded first;
    private final FileSettings told;
    private final long bytes;
    private boolean begun;

    /** The file must hold a whole sweep. */
    TraceSweeps(String name, SeekableByteChannel file) throws IOException {
        this.file = file;
        bytes = file.size();
        reader = TraceReader.open(name, Channels.newInputStream(file.position(0)));
        first = reader.next().orElseThrow();
        told = FileSettings.of(reader.header().settings())
                .over(FabricSettings.toldBy(
                        first.routingMode(), first.sweep().state().tables()));
    }

    @Override
    public Provenance provenance() {
        return first.origin().provenance();
    }

    @Override
    public FileSettings told() {
        return told;
    }

    @Override
    public Optional<Sweep> next() throws InterruptedException {
        Optional<TraceReader.Recorded> next = begun ? reader.next() : Optional.of(first);
        begun = true;
        // An interrupt closes the channel, which the reader takes for damage.
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return next.map(TraceReader.Recorded::sweep);
    }

    @Override
    public double progress() {
        try {
            return (double) file.position() / bytes;
        } catch (IOException closed) {
            return Double.NaN;
        }
    }

    @Override
    public Optional<String> damage() {
        Ending ending = reader.ending();
        return ending.isWhole()
                ? Optional.empty()
                : Optional.of("T" + ending.describe().substring(1) + ".");
    }

    @Override
    public Optional<TraceNotes> notes() {
        return Optional.of(TraceNotes.of(reader));
    }

    @Override
    public void close() {
        reader.close();
    }
}

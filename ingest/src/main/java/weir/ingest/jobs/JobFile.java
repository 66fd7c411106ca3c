package weir.ingest.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.SourceException;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** A list of jobs in any form that Weir reads, which a site's own script keeps up to date. */
public record JobFile(Path path) implements JobSource {
    @Override
    public String subject() {
        return "The jobs in " + path;
    }

    @Override
    public Listing list() throws SourceException {
        return read(path.toString(), () -> Dumps.read(List.of(path)));
    }

    /** The jobs in a file or in what a tool printed. */
    public static Listing read(String name, Supplier<Contents> reading) throws SourceException {
        try {
            Contents contents = reading.get();
            if (contents.jobs().jobs().isEmpty()
                    && (contents.topology().nodeCount() > 0
                            || !contents.tables().isEmpty()
                            || !contents.counters().isEmpty())) {
                throw new SourceException(name + " is no list of jobs");
            }
            return new Listing(
                    contents.jobs(),
                    contents.warnings().stream()
                            .limit(1)
                            .map(warning -> "Some of " + name + " was not read: " + warning.message() + ".")
                            .toList());
        } catch (UnusableInputException e) {
            throw new SourceException(String.valueOf(e.getMessage()), e);
        }
    }
}

package weir.monitor.incidents;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.ingest.DurableFile;
import weir.store.IncidentTable.Update;
import weir.store.StoredJson;

/** The changes to incidents that the database has not taken yet, in a file that outlives Weir. */
final class IncidentJournal {
    private static final Logger LOG = LoggerFactory.getLogger(IncidentJournal.class);

    private final Path folder;
    private final Path file;
    private List<Update> held = List.of();
    private boolean failing;

    IncidentJournal(Path folder) {
        this.folder = folder;
        file = folder.resolve("unsaved.json");
    }

    List<Update> read() {
        try {
            held = Files.exists(file) ? List.of(StoredJson.read(Files.readString(file), Update[].class)) : List.of();
        } catch (IOException | IllegalArgumentException e) {
            LOG.error("The changes to incidents in {} cannot be read, and are lost: {}", file, e.getMessage());
        }
        return held;
    }

    /** A failure leaves the changes in memory, where they still wait for the database. */
    void replace(List<Update> updates) {
        if (updates.equals(held)) {
            return;
        }
        try {
            if (updates.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                Path draft = Files.createDirectories(folder).resolve("unsaved.new");
                Files.writeString(draft, StoredJson.write(updates), CREATE, TRUNCATE_EXISTING, DSYNC);
                DurableFile.rename(draft, file);
            }
            held = updates;
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                LOG.warn("Cannot keep the changes to incidents in {}: {}", file, e.toString());
            }
            failing = true;
        }
    }
}

package weir.ingest.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.sweep.SourceException;

/** The M_Key of each port: the one in the subnet manager's guid2mkey file, else the subnet's. */
public final class ManagementKeys {
    private static final Pattern ENTRY = Pattern.compile("0x(\\p{XDigit}{1,16})\\s+0x(\\p{XDigit}{1,16})");

    private final ManagementKey subnet;
    private final @Nullable Path file;
    private @Nullable FileTime readVersion;
    private volatile Map<Guid, ManagementKey> byPort = Map.of();

    public ManagementKeys(ManagementKey subnet, @Nullable Path guid2mkey) {
        this.subnet = subnet;
        file = guid2mkey;
    }

    public ManagementKey subnet() {
        return subnet;
    }

    public ManagementKey of(Guid portGuid) {
        return byPort.getOrDefault(portGuid, subnet);
    }

    /** Reads the file if it has changed, as it does whenever the subnet manager finds a new port. */
    public synchronized void refresh() throws SourceException {
        if (file == null) {
            return;
        }
        try {
            FileTime version = Files.getLastModifiedTime(file);
            if (!version.equals(readVersion)) {
                byPort = parse(Files.readAllLines(file));
                readVersion = version;
            }
        } catch (IOException e) {
            throw new SourceException(
                    "The M_Keys in " + file
                            + " cannot be read. It must be the subnet manager's guid2mkey, and this user"
                            + " must be allowed to read it.",
                    e);
        }
    }

    private Map<Guid, ManagementKey> parse(List<String> lines) throws SourceException {
        Map<Guid, ManagementKey> keys = new HashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            Matcher entry = ENTRY.matcher(line);
            if (entry.matches()) {
                keys.put(
                        new Guid(Long.parseUnsignedLong(entry.group(1), 16)),
                        new ManagementKey(Long.parseUnsignedLong(entry.group(2), 16)));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                // The line is not quoted, since it may hold a key.
                throw new SourceException(
                        "Line " + (index + 1) + " of " + file + " is not a port's GUID and its M_Key, both with 0x.");
            }
        }
        return keys;
    }
}

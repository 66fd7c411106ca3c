package weir.ingest.managers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.management.RoutingEngine;

/**
 * Follows an OpenSM's log for the outcome of its last routing. OpenSM writes errors and changes of state at once, and
 * holds other lines back unless {@code force_log_flush} is set. So the line that names the engine may be missing, but
 * no line on a failed engine is, and the engine in force is then the first that has not failed.
 */
final class OpenSmLog {
    /** Of a longer stretch, only the end is read. */
    private static final int MOST_BYTES = 8 << 20;

    private static final String LAST_RESORT = "minhop";
    private static final String NO_LAST_RESORT = "no_fallback";

    // The texts of main.c, osm_opensm.c, osm_ucast_mgr.c, osm_sm_state_mgr.c and osm_vendor_ibumad.c.
    private static final Pattern EVENT = Pattern.compile("-> (?<start>OpenSM \\d)"
            + "|inding to port GUID (?<port>0x\\p{XDigit}{1,16})"
            + "|Entering (?<state>MASTER|STANDBY) state"
            + "|cannot find or setup routing engine '(?<absent>[\\w-]{1,40})'"
            + "|: (?<failed>[\\w-]{1,40}): cannot build (?:lid matrices|fwd tables)"
            + "|: (?<routed>[\\w-]{1,40}) tables configured on all switches");

    private final Path file;
    private @Nullable Object fileKey;
    private long offset;

    private @Nullable Guid port;
    private boolean master;
    private boolean standby;
    private final Set<String> absent = new LinkedHashSet<>();
    private final Set<String> failed = new LinkedHashSet<>();
    private @Nullable String routed;

    OpenSmLog(Path file) {
        this.file = file;
    }

    /** Reads the whole lines that are new, also after the file was rotated or cut. */
    void catchUp() throws IOException {
        BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
        if (!now.isRegularFile()) {
            throw new IOException(file + " is not a file");
        }
        if (now.size() < offset || !Objects.equals(now.fileKey(), fileKey)) {
            offset = 0;
        }
        fileKey = now.fileKey();
        offset = Math.max(offset, now.size() - MOST_BYTES);
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            String text = new String(in.readNBytes(MOST_BYTES), StandardCharsets.ISO_8859_1);
            int whole = text.lastIndexOf('\n') + 1;
            Matcher event = EVENT.matcher(text).region(0, whole);
            while (event.find()) {
                take(event);
            }
            offset += whole;
        }
    }

    /** Whether this is that master's log. One that has lost its beginning is taken for the first master's that asks. */
    boolean isOf(Guid masterPort) {
        if (port == null && (routed != null || !failed.isEmpty())) {
            port = masterPort;
        }
        return !standby && masterPort.equals(port);
    }

    /** @param settings OpenSM's {@code routing_engine}, or nothing if that is unknown */
    RoutingEngine engine(List<String> settings) {
        List<String> configured =
                settings.stream().filter(name -> !name.equals(NO_LAST_RESORT)).toList();
        List<String> passedOver =
                Stream.concat(absent.stream(), failed.stream()).toList();
        if (routed != null || configured.isEmpty() || (!master && failed.isEmpty())) {
            return new RoutingEngine(configured, passedOver, routed);
        }
        Stream<String> lastResort = settings.contains(NO_LAST_RESORT) ? Stream.empty() : Stream.of(LAST_RESORT);
        Optional<String> next = Stream.concat(configured.stream(), lastResort)
                .filter(name -> !passedOver.contains(name))
                .findFirst();
        return new RoutingEngine(configured, passedOver, next.orElse(null));
    }

    private void take(Matcher event) {
        if (event.group("start") != null) {
            port = null;
            absent.clear();
            enter("");
        } else if (event.group("port") != null) {
            port = Guid.parse(event.group("port"));
        } else if (event.group("state") != null) {
            enter(event.group("state"));
        } else if (event.group("absent") != null) {
            absent.add(event.group("absent"));
        } else {
            // After an engine that worked, or at a second failure of one, this is another round of routing.
            if (routed != null || failed.contains(event.group("failed"))) {
                failed.clear();
            }
            routed = event.group("routed");
            Optional.ofNullable(event.group("failed")).ifPresent(failed::add);
            failed.remove(routed);
        }
    }

    private void enter(String state) {
        master = state.equals("MASTER");
        standby = state.equals("STANDBY");
        failed.clear();
        routed = null;
    }
}

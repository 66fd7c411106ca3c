package weir.ingest.managers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Guid;
import weir.fabric.management.RoutingEngine;

/**
 * Finds the master's routing engine. No query of the fabric tells it, so it is known only where the master is an
 * OpenSM on this host that this user may look at, or where its log was named.
 */
final class LocalEngine {
    private static final Logger LOG = LoggerFactory.getLogger(LocalEngine.class);

    private record Local(OpenSmProcess process, OpenSmLog log) {}

    private final Supplier<List<OpenSmProcess>> processes;
    private final @Nullable OpenSmLog namedLog;
    private Map<Long, Local> running = Map.of();

    LocalEngine(Supplier<List<OpenSmProcess>> processes, @Nullable Path namedLog) {
        this.processes = processes;
        this.namedLog = namedLog == null ? null : new OpenSmLog(namedLog);
    }

    /** OpenSM reads its engines only at its start, so a process stays as it was first found. */
    void findProcesses() {
        Map<Long, Local> found = new TreeMap<>();
        for (OpenSmProcess now : processes.get()) {
            Local before = running.get(now.pid());
            found.put(
                    now.pid(),
                    before == null
                            ? new Local(now, new OpenSmLog(now.logFile()))
                            : new Local(before.process().withPortOf(now), before.log()));
        }
        running = found;
    }

    RoutingEngine of(Guid masterPort) {
        for (Local local : running.values()) {
            OpenSmProcess process = local.process();
            boolean sure = !process.editedSinceStart() && !process.contained();
            List<String> configured = sure ? process.engines() : List.of();
            if (process.portGuid() == null || masterPort.equals(process.portGuid())) {
                if (isOf(local.log(), masterPort)) {
                    return local.log().engine(configured);
                }
                if (process.portGuid() != null && namedLog == null) {
                    return new RoutingEngine(configured, List.of(), null);
                }
            }
        }
        return namedLog != null && isOf(namedLog, masterPort) ? namedLog.engine(List.of()) : RoutingEngine.UNKNOWN;
    }

    private static boolean isOf(OpenSmLog log, Guid masterPort) {
        try {
            log.catchUp();
            return log.isOf(masterPort);
        } catch (IOException e) {
            LOG.debug("OpenSM's log cannot be read", e);
            return false;
        }
    }
}

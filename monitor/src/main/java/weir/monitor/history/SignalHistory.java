package weir.monitor.history;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.signal.PortPast;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.monitor.Rounds;
import weir.store.SignalTable;
import weir.store.Store;
import weir.store.StoreException;

/**
 * The daily readings of every port, which outlive the sweeps that brought them. A large fabric's take seconds to store,
 * once a day, so that has its own thread. Any thread may call it.
 */
public final class SignalHistory implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(SignalHistory.class);
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final SignalTable table;
    private final Map<FabricId, Map<PortId, PortPast>> unsaved = new ConcurrentHashMap<>();
    private final Rounds rounds;

    SignalHistory(Store store) {
        table = new SignalTable(store);
        rounds = new Rounds("weir-signals", PAUSE, this::save);
    }

    /** Never waits for the database. */
    public void accept(FabricId fabric, Map<PortId, PortPast> changed) {
        if (!changed.isEmpty()) {
            unsaved.computeIfAbsent(fabric, first -> new ConcurrentHashMap<>()).putAll(changed);
        }
    }

    public Optional<PortPast> find(FabricId fabric, PortId port) {
        return Optional.ofNullable(unsaved.getOrDefault(fabric, Map.of()).get(port))
                .or(() -> table.find(fabric, port));
    }

    Map<PortId, PortPast> all(FabricId fabric) {
        Map<PortId, PortPast> newer = new HashMap<>(unsaved.getOrDefault(fabric, Map.of()));
        Map<PortId, PortPast> all = table.all(fabric);
        all.putAll(newer);
        return all;
    }

    /** Drops what has not been stored yet, for a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        unsaved.remove(fabric);
    }

    @Override
    public void close() {
        rounds.close();
        try {
            save();
        } catch (StoreException e) {
            LOG.info("The latest signals will be taken again from their sweeps: {}", e.getMessage());
        }
    }

    private synchronized void save() {
        unsaved.forEach((fabric, waiting) -> {
            if (!waiting.isEmpty()) {
                Map<PortId, PortPast> taken = new HashMap<>(waiting);
                table.write(fabric, taken);
                taken.forEach(waiting::remove);
            }
        });
    }
}

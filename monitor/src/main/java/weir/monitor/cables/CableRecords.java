package weir.monitor.cables;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableBook;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.frame.Frame;
import weir.analytics.health.CableMark;
import weir.analytics.health.Fault;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.sweep.Sweep;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.store.CableTable;
import weir.store.Store;

/**
 * The records of every fabric's cables. Questions are answered from memory, and only an operator's mark waits for the
 * database. A cable to which nothing has ever happened has no record here. Any thread may call it.
 */
public final class CableRecords {
    private final CableTable table;
    private final Map<FabricId, CableBook> books = new ConcurrentHashMap<>();
    private final Map<Key, CableRecord> unsaved = new ConcurrentHashMap<>();

    private record Key(FabricId fabric, PortId end) {}

    public CableRecords(Store store) {
        table = new CableTable(store);
        table.all().forEach((fabric, stored) -> books.put(fabric, open(fabric, stored)));
    }

    public List<CableRecord> of(FabricId fabric) {
        CableBook book = books.get(fabric);
        return book == null ? List.of() : book.all();
    }

    /** By either end of the cable. */
    public Optional<CableRecord> at(FabricId fabric, PortId port) {
        return Optional.ofNullable(books.get(fabric)).flatMap(book -> book.at(port));
    }

    /** What the health checks must know of the records. */
    public List<CableMark> marks(FabricId fabric) {
        CableBook book = books.get(fabric);
        return book == null ? List.of() : book.marks();
    }

    /** Takes a fabric's next sweep, with the frame that it ends and the faults that hold at it. */
    public void accept(
            FabricId fabric, FabricSettings settings, Sweep sweep, @Nullable Frame frame, List<Fault> faults) {
        book(fabric).accept(sweep, frame, faults, settings);
    }

    /** Adds an operator's mark, and returns once it is stored. */
    public synchronized CableRecord mark(FabricId fabric, CableRecord cable, CableEvent event) {
        CableRecord before = book(fabric).latest(cable);
        if (event.step() == CableEvent.Step.BACK && !before.state().isOpen() && before.state() != CableState.VERIFIED) {
            throw RefusedException.conflict(
                    "The cable from " + before.end() + " to " + before.peer() + " is in service already.");
        }
        table.put(fabric, List.of(before.with(event)));
        return book(fabric).add(before, event);
    }

    /** Takes all the ports that one guard keeps free of routes. */
    public void drain(FabricStatus fabric, String guard, Set<PortId> ports) {
        book(fabric.id()).drain("guard on " + guard, ports, now(fabric));
    }

    /** The time of a mark: the present, but a recording's own while it plays, and never before the latest sweep. */
    public static long now(FabricStatus fabric) {
        long latest = fabric.slot().startNanos();
        return fabric.isRecording() && fabric.whole() == null ? latest : Math.max(latest, Nanos.now());
    }

    /** Stores what has changed. What fails to be stored waits for the next call. */
    public synchronized void save() {
        Map<FabricId, Map<Key, CableRecord>> due = new HashMap<>();
        unsaved.forEach((key, record) ->
                due.computeIfAbsent(key.fabric(), fabric -> new HashMap<>()).put(key, record));
        due.forEach((fabric, records) -> {
            table.put(fabric, records.values());
            records.forEach(unsaved::remove);
        });
    }

    /** For a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        books.remove(fabric);
        unsaved.keySet().removeIf(key -> key.fabric().equals(fabric));
    }

    private CableBook book(FabricId fabric) {
        return books.computeIfAbsent(fabric, id -> open(id, List.of()));
    }

    private CableBook open(FabricId fabric, List<CableRecord> stored) {
        return new CableBook(
                stored, record -> unsaved.put(new Key(fabric, record.end().port()), record));
    }
}

package weir.monitor.hosts;

import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.CableMark;
import weir.analytics.hosts.Departures;
import weir.analytics.hosts.DrainList;
import weir.analytics.hosts.Recoveries;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.cables.CableRecords;
import weir.store.RecoveryTable;
import weir.store.Store;

/**
 * Each fabric's drain list and recoveries. Every host asks every minute, so a list is made once for each sweep, and the
 * index of names once for each topology. Any thread may call it.
 */
public final class FabricHosts {
    private final RecoveryTable table;
    private final CableRecords cables;
    private final Map<FabricId, Recoveries> recoveries;
    private final Map<FabricId, Recoveries> unsaved = new ConcurrentHashMap<>();
    private final Map<FabricId, Long> lastSweeps = new ConcurrentHashMap<>();
    private final Map<FabricId, Departures> departures = new ConcurrentHashMap<>();
    private final Map<FabricId, Index> indexes = new ConcurrentHashMap<>();
    private final Map<FabricId, Listed> lists = new ConcurrentHashMap<>();

    private record Index(Topology topology, HostRule rule, Hosts hosts) {}

    /** @param marks an operator's mark counts at once, and not only at the next sweep */
    private record Listed(WeakReference<Report> report, List<CableMark> marks, DrainList list) {}

    public FabricHosts(Store store, CableRecords cables) {
        this.cables = cables;
        table = new RecoveryTable(store);
        recoveries = new ConcurrentHashMap<>(table.all());
    }

    /** Takes each new status. No host is drained for a recording, so none recovers in one. */
    public void accept(FabricStatus status) {
        FabricId id = status.id();
        Long sweep = status.slot().startNanos();
        if (status.isRecording() || status.frame() == null || sweep.equals(lastSweeps.put(id, sweep))) {
            return;
        }
        Report report = status.report();
        departures.put(
                id,
                departures(id)
                        .after(report.diagnosis().topology(), report.settings().hostRule(), sweep));
        Recoveries before = recoveries(id);
        Recoveries after = before.after(list(id, report), status.frame(), port -> cables.at(id, port));
        if (!after.equals(before)) {
            recoveries.put(id, after);
            unsaved.put(id, after);
        }
    }

    Recoveries recoveries(FabricId fabric) {
        return recoveries.getOrDefault(fabric, Recoveries.NONE);
    }

    private Departures departures(FabricId fabric) {
        return departures.getOrDefault(fabric, Departures.NONE);
    }

    /** By the cables' records as they are now. */
    DrainList list(FabricId fabric, Report report) {
        List<CableMark> marks = cables.marks(fabric);
        Listed latest = lists.compute(
                fabric,
                (id, known) -> known != null
                                && known.report().refersTo(report)
                                && known.marks().equals(marks)
                        ? known
                        : new Listed(new WeakReference<>(report), marks, list(fabric, report, null)));
        return Objects.requireNonNull(latest).list();
    }

    DrainList list(FabricId fabric, Report report, @Nullable Instant asOf) {
        Topology topology = report.diagnosis().topology();
        HostRule rule = report.settings().hostRule();
        Index index = indexes.get(fabric);
        if (index == null || !index.topology().equals(topology) || !index.rule().equals(rule)) {
            index = new Index(topology, rule, new Hosts(topology, rule));
            if (asOf == null) {
                indexes.put(fabric, index);
            }
        }
        return new DrainList(
                report.diagnosis(),
                report.faults(),
                records(fabric, asOf),
                asOf == null ? departures(fabric) : Departures.NONE,
                index.hosts(),
                rule);
    }

    /** The records of the cables that a drain list goes by. */
    public List<CableRecord> records(FabricId fabric, @Nullable Instant asOf) {
        return cables.of(fabric).stream()
                .map(cable -> asOf == null ? cable : cable.asOf(Nanos.of(asOf)))
                .filter(cable -> cable.state().isOpen())
                .toList();
    }

    /** Stores what has changed. What fails to be stored waits for the next call. */
    public synchronized void save() {
        unsaved.forEach((fabric, hosts) -> {
            table.put(fabric, hosts);
            unsaved.remove(fabric, hosts);
        });
    }

    /** For a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        List.of(recoveries, unsaved, lastSweeps, departures, indexes, lists).forEach(known -> known.remove(fabric));
    }
}

package weir.monitor.history;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultSpan;
import weir.analytics.health.HealthWatch;
import weir.analytics.health.OpenFaultSpans;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Slot;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.monitor.cables.CableRecords;
import weir.store.FaultTable;
import weir.store.SlotSample;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.StoredJson;

/**
 * The faults of every fabric as stored facts. They are written as they are found. For sweeps that nobody watched, such
 * as those that arrived while the server was away or before a setting changed, they are found from the store. Any
 * thread may call it.
 */
public final class FaultHistory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FaultHistory.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** Counters bridge a shorter gap. In a longer one, sweeps may have been stored that the live view never had. */
    private static final long LONGEST_GAP_NANOS = Duration.ofMinutes(5).toNanos();

    private static final int LONGEST_GAP_SLOTS = 10;

    // Health's memory is rebuilt from at most so many evenly spaced sweeps, with about so many readings.
    private static final int SWEEPS_OF_CABLES = 16;
    private static final int SWEEPS_OF_COUNTERS = 500;
    private static final long READINGS = 3_000_000;

    /** These hold whatever the plan and the limits say. */
    private static final Set<Fault.Kind> LOSSES = EnumSet.of(
            Fault.Kind.SWITCH_DOWN,
            Fault.Kind.SWITCH_SILENT,
            Fault.Kind.HOST_DOWN,
            Fault.Kind.VANISHED,
            Fault.Kind.FLAPPING);

    private final Store store;
    private final History history;
    private final FaultTable table;
    private final CableRecords cables;
    private final SignalHistory signals;
    private final LoadingCache<FabricSettings, String> rules = Caffeine.newBuilder()
            .weakKeys()
            .build(settings -> Digest.of(StoredJson.write(settings.ofHealth()).getBytes(StandardCharsets.UTF_8))
                    .hex());
    private final Map<FabricId, Watching> watching = new ConcurrentHashMap<>();
    private final Map<FaultTable.Watch, Unsaved> unsaved = new ConcurrentHashMap<>();
    private final Rounds rounds;

    private record Watching(FaultTable.Watch watch, OpenFaultSpans spans, long lastNanos) {}

    private record SpanKey(Fault.Kind kind, PortId port, long startNanos) {
        static SpanKey of(FaultSpan span) {
            return new SpanKey(span.worst().kind(), span.worst().port(), span.startNanos());
        }
    }

    private record Unsaved(long endNanos, Map<SpanKey, FaultSpan> spans) {
        Unsaved and(Unsaved later) {
            spans.putAll(later.spans);
            return new Unsaved(later.endNanos, spans);
        }
    }

    public FaultHistory(Store store, History history) {
        this.store = store;
        this.history = history;
        table = new FaultTable(store);
        cables = new CableRecords(store);
        signals = new SignalHistory(store);
        rounds = new Rounds("weir-faults", PAUSE, this::saveAll);
    }

    /** The records that follow from the faults, and whose marks in turn bear on them. They are stored together. */
    public CableRecords cables() {
        return cables;
    }

    /** The past that early warnings rest on. */
    public SignalHistory signals() {
        return signals;
    }

    /** Takes the faults of a fabric's next sweep. It never waits for the database. One thread calls it for a fabric. */
    public void accept(FabricId fabric, FabricSettings settings, Slot slot, boolean recorded, List<Fault> faults) {
        long now = slot.startNanos();
        long longestGap = Math.max(LONGEST_GAP_NANOS, LONGEST_GAP_SLOTS * slot.lengthNanos());
        Watching last = watching.get(fabric);
        if (last == null
                || !last.watch().rules().equals(rulesOf(settings))
                || now <= last.lastNanos()
                || (!recorded && now - last.lastNanos() > longestGap)) {
            last = new Watching(new FaultTable.Watch(fabric, rulesOf(settings), now), new OpenFaultSpans(), now);
        }
        watching.put(fabric, new Watching(last.watch(), last.spans(), now));
        Map<SpanKey, FaultSpan> changed = new HashMap<>();
        last.spans().next(now, faults).forEach(span -> changed.put(SpanKey.of(span), span));
        unsaved.merge(last.watch(), new Unsaved(now, changed), Unsaved::and);
    }

    /** What held at the sweeps from one to another. */
    public List<FaultSpan> during(FabricId fabric, FabricSettings settings, Provenance provenance, TimeRange sweeps) {
        save();
        String by = rulesOf(settings);
        List<FaultSpan> spans = new ArrayList<>(table.during(fabric, by, sweeps.fromNanos(), sweeps.toNanos()));
        table.unwatched(fabric, by, sweeps.fromNanos(), sweeps.toNanos()).ifPresent(slots -> {
            HealthWatch health = healthBefore(fabric, settings, provenance, slots.firstNanos());
            OpenFaultSpans open = new OpenFaultSpans();
            Map<SpanKey, FaultSpan> found = new LinkedHashMap<>();
            SlotSample sample = store.slots(
                    fabric, slots.firstNanos(), slots.lastNanos(), History.REPORT_SWEEPS, History.MAX_PORT_READINGS);
            history.replay(fabric, sample, provenance, sweep -> {
                health.accept(sweep);
                open.next(sweep.slot().startNanos(), health.current())
                        .forEach(span -> found.put(SpanKey.of(span), span));
            });
            found.values().forEach(span -> spans.add(span.within(slots.firstNanos(), slots.lastNanos())));
        });
        return spans;
    }

    /** A health watch that remembers what the store knows of the time before a sweep. */
    public HealthWatch healthBefore(FabricId fabric, FabricSettings settings, Provenance provenance, long sweepNanos) {
        save();
        List<FaultSpan> open = table.lastBefore(fabric, sweepNanos).stream()
                .flatMap(last -> last.spans().stream()
                        .filter(span -> last.watch().rules().equals(rulesOf(settings))
                                || LOSSES.contains(span.worst().kind())
                                || span.worst().kind().concernsManagement()))
                .toList();
        HealthWatch health = new HealthWatch(settings.health(), open, () -> cables.marks(fabric));
        health.pasts().recall(signals.all(fabric));
        long topologies = sweepNanos - HealthWatch.memoryOfCables().toNanos();
        long counters =
                sweepNanos - HealthWatch.memoryOfCounters(settings.health()).toNanos();
        SlotSample older = store.slots(fabric, Math.min(topologies, counters), counters, SWEEPS_OF_CABLES, READINGS);
        SlotSample recent = store.slots(fabric, counters, sweepNanos - 1, SWEEPS_OF_COUNTERS, READINGS);
        history.replay(fabric, older.and(recent), provenance, health::accept);
        return health;
    }

    /** For a recording that brings the faults of its period with it. */
    public synchronized void replace(FabricId fabric, FabricSettings settings, TimeRange whole, List<FaultSpan> spans) {
        forget(fabric);
        table.replace(new FaultTable.Watched(
                new FaultTable.Watch(fabric, rulesOf(settings), whole.fromNanos()), whole.toNanos(), spans));
    }

    /** Drops what has not been stored yet, for a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        watching.remove(fabric);
        unsaved.keySet().removeIf(watch -> watch.fabric().equals(fabric));
    }

    @Override
    public void close() {
        rounds.close();
        signals.close();
        try {
            saveAll();
        } catch (StoreException e) {
            LOG.info("The latest faults will be found again from their sweeps: {}", e.getMessage());
        }
    }

    private String rulesOf(FabricSettings settings) {
        return Objects.requireNonNull(rules.get(settings));
    }

    private void saveAll() {
        save();
        cables.save();
    }

    private synchronized void save() {
        for (FaultTable.Watch watch : List.copyOf(unsaved.keySet())) {
            Unsaved taken = Objects.requireNonNull(unsaved.remove(watch));
            try {
                table.write(new FaultTable.Watched(
                        watch, taken.endNanos(), taken.spans().values()));
            } catch (StoreException e) {
                unsaved.merge(watch, taken, (later, earlier) -> earlier.and(later));
                throw e;
            }
        }
    }
}

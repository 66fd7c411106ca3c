package weir.monitor.history;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.load.FrameTotal;
import weir.analytics.load.TotalPoint;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.TotalTable;

/** Each fabric's traffic and lost bandwidth over time, stored as its frames are made. Any thread may call it. */
public final class Totals implements AutoCloseable {
    public static final int MAX_POINTS = 600;

    private static final Logger LOG = LoggerFactory.getLogger(Totals.class);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** So many frames wait for a database that is away. Later ones become a gap. */
    private static final int MAX_WAITING = 100_000;

    private final TotalTable table;
    private final Function<FabricId, FabricSettings> settings;
    private final BlockingQueue<TotalTable.Row> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final Rounds rounds;

    public Totals(Store store, Function<FabricId, FabricSettings> settings) {
        table = new TotalTable(store);
        this.settings = settings;
        rounds = new Rounds("weir-totals", PAUSE, this::save);
    }

    /** Never waits for the database. */
    public void accept(FabricId fabric, FrameTotal total) {
        if (waiting.offer(new TotalTable.Row(fabric, total)) && waiting.remainingCapacity() == 0) {
            LOG.warn("The totals of {} frames wait for the database, and no more are kept", MAX_WAITING);
        }
    }

    /** Oldest first, with a point of unknown figures between any two that do not meet. */
    public List<TotalPoint> of(FabricId fabric, TimeRange range) {
        save();
        List<TotalPoint> known = table.points(
                fabric,
                range.fromNanos(),
                range.toNanos(),
                MAX_POINTS,
                settings.apply(fabric).waitUnit());
        List<TotalPoint> points = new ArrayList<>();
        TotalPoint before = null;
        for (TotalPoint point : known) {
            if (before != null && before.endNanos() < point.startNanos()) {
                points.add(TotalPoint.gap(
                        /* startNanos= */ before.endNanos(), /* endNanos= */ point.startNanos(), before.ports()));
            }
            points.add(point);
            before = point;
        }
        return points;
    }

    /** Drops what has not been stored yet, for a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        waiting.removeIf(row -> row.fabric().equals(fabric));
    }

    @Override
    public void close() {
        rounds.close();
        try {
            save();
        } catch (StoreException e) {
            LOG.warn("The totals of {} frames are lost: {}", waiting.size(), e.getMessage());
        }
    }

    private synchronized void save() {
        List<TotalTable.Row> rows = List.copyOf(waiting);
        if (!rows.isEmpty()) {
            table.write(rows);
            rows.forEach(stored -> waiting.remove());
        }
    }
}

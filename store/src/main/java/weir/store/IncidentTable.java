package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.store.StoredIncident.Acknowledgement;
import weir.store.StoredIncident.Announcement;
import weir.store.StoredIncident.Site;

/** The stored incidents. Every method may throw {@link StoreException}. */
public final class IncidentTable {
    private final Store store;

    /** An incident's newest state. The site is kept only from the first. */
    public record Update(FabricId fabric, Incident incident, Site site) {}

    public IncidentTable(Store store) {
        this.store = store;
    }

    /** Stores all or none. Repeats change nothing, and what has ended stays so. */
    public void write(Collection<Update> updates) {
        store.transact("store incidents", sql -> {
            lock(sql);
            for (Update update : updates) {
                write(sql, update);
            }
            sql.connection().commit();
        });
    }

    /** Of every fabric. */
    public List<StoredIncident> open() {
        return select("NOT settled AND open ORDER BY fabric, number");
    }

    /** For each fabric, the latest sweep that showed an incident. */
    public Map<FabricId, Long> latestNanos() {
        Map<FabricId, Long> latest = new HashMap<>();
        store.transact(
                "read incidents",
                sql -> sql.stream(
                        "SELECT fabric, max(last_seen_nanos) FROM weir.incident GROUP BY fabric",
                        row -> latest.put(new FabricId(row.getString(1)), row.getLong(2))));
        return latest;
    }

    /**
     * Those that overlap the period: the open ones, then the others, each newest first.
     *
     * @param open null for both
     */
    public List<StoredIncident> list(FabricId fabric, long fromNanos, long toNanos, @Nullable Boolean open, int limit) {
        return select("""
                fabric = ? AND (open OR last_seen_nanos >= ?) AND start_nanos <= ? AND open IN (?, ?)
                ORDER BY open DESC, start_nanos DESC, number DESC LIMIT ?""", fabric.value(), fromNanos, toNanos, open == null || open, open != null && open, limit);
    }

    public Optional<StoredIncident> find(FabricId fabric, long number) {
        return select("fabric = ? AND number = ?", fabric.value(), number).stream()
                .findFirst();
    }

    /** Replaces an earlier acknowledgement. */
    public void acknowledge(FabricId fabric, long number, Acknowledgement acknowledgement) {
        store.transact("acknowledge an incident", sql -> {
            sql.execute(
                    "UPDATE weir.incident SET acknowledged_nanos = ?, comment = ?, acknowledged_by = ? WHERE fabric = ? AND number = ?",
                    acknowledgement.atNanos(),
                    Sql.storable(acknowledgement.comment()),
                    acknowledgement.by(),
                    fabric.value(),
                    number);
            sql.connection().commit();
        });
    }

    /**
     * Offers each incident whose opening or end is still untold, and queues the letters for it. Letters and the note
     * that they were written are one transaction, so a crash neither loses nor repeats them. An open incident that
     * gets no letters is offered again. Those of a replay are never offered.
     */
    public void announce(Function<StoredIncident, List<Outbox.Letter>> lettersFor) {
        store.transact("queue notifications", sql -> {
            lock(sql);
            for (StoredIncident untold : select(sql, """
                    NOT settled AND (NOT open OR announced_kind IS NULL)
                    AND fabric NOT IN (SELECT fabric FROM weir.replay) ORDER BY start_nanos, number""")) {
                List<Outbox.Letter> letters = lettersFor.apply(untold);
                Outbox.add(sql, letters);
                if (!letters.isEmpty() || !untold.incident().open()) {
                    sql.execute(
                            """
                            UPDATE weir.incident SET settled = NOT open,
                                announced_kind = coalesce(announced_kind, CASE WHEN ? THEN kind END),
                                announced_severity = coalesce(announced_severity, CASE WHEN ? THEN severity END)
                            WHERE fabric = ? AND number = ?""",
                            !letters.isEmpty(),
                            !letters.isEmpty(),
                            untold.fabric().value(),
                            untold.number());
                }
            }
            sql.connection().commit();
        });
    }

    /** Writers take turns, so that numbers have no gaps and letters keep their order. Readers do not wait. */
    private static void lock(Sql sql) throws SQLException {
        sql.execute("LOCK TABLE weir.incident IN SHARE ROW EXCLUSIVE MODE");
    }

    private static void write(Sql sql, Update update) throws SQLException {
        Incident incident = update.incident();
        Finding finding = incident.finding();
        PortId farEnd = update.site().farEnd();
        sql.execute(
                """
                INSERT INTO weir.incident AS old (fabric, number, guid, port, family, start_nanos, last_seen_nanos,
                    open, kind, severity, sentence, jobs, node_name, far_guid, far_port, provenance)
                VALUES (?, (SELECT coalesce(max(number), 0) + 1 FROM weir.incident WHERE fabric = ?),
                    ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (fabric, guid, port, family, start_nanos) DO UPDATE SET
                    last_seen_nanos = excluded.last_seen_nanos, open = excluded.open, kind = excluded.kind,
                    severity = excluded.severity, sentence = excluded.sentence, jobs = excluded.jobs
                WHERE old.open AND old.last_seen_nanos <= excluded.last_seen_nanos""",
                update.fabric().value(),
                update.fabric().value(),
                finding.place().guid().value(),
                finding.place().port(),
                incident.trouble().family(),
                incident.startNanos(),
                incident.lastSeenNanos(),
                incident.open(),
                finding.kind(),
                finding.severity().name(),
                Sql.storable(finding.sentence()),
                finding.jobs().stream().map(Sql::storable).toArray(String[]::new),
                Sql.storable(update.site().nodeName()),
                farEnd == null ? null : farEnd.guid().value(),
                farEnd == null ? null : farEnd.port(),
                update.site().provenance().name());
    }

    private List<StoredIncident> select(String condition, Object... parameters) {
        return store.query("read incidents", sql -> select(sql, condition, parameters));
    }

    private static List<StoredIncident> select(Sql sql, String condition, Object... parameters) throws SQLException {
        return sql.list("SELECT * FROM weir.incident WHERE " + condition, IncidentTable::read, parameters);
    }

    private static StoredIncident read(ResultSet row) throws SQLException {
        Finding finding = new Finding(
                row.getString("kind"),
                new PortId(new Guid(row.getLong("guid")), row.getInt("port")),
                Severity.valueOf(row.getString("severity")),
                row.getString("sentence"),
                List.of(Sql.texts(row, "jobs")));
        Long farGuid = row.getObject("far_guid", Long.class);
        String comment = row.getString("comment");
        String announcedKind = row.getString("announced_kind");
        return new StoredIncident(
                new FabricId(row.getString("fabric")),
                row.getLong("number"),
                new Incident(
                        finding, row.getLong("start_nanos"), row.getLong("last_seen_nanos"), row.getBoolean("open")),
                new Site(
                        row.getString("node_name"),
                        farGuid == null ? null : new PortId(new Guid(farGuid), row.getInt("far_port")),
                        Provenance.valueOf(row.getString("provenance"))),
                comment == null
                        ? null
                        : new Acknowledgement(
                                row.getLong("acknowledged_nanos"), comment, row.getString("acknowledged_by")),
                announcedKind == null
                        ? null
                        : new Announcement(announcedKind, Severity.valueOf(row.getString("announced_severity"))));
    }
}

package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.store.StoredIncident.Acknowledgement;
import weir.store.StoredIncident.Announcement;
import weir.store.StoredIncident.Site;

/** The stored incidents. Every method may throw {@link StoreException}. */
public record IncidentTable(Store store) {
    /** An incident's newest state. The site is kept only from the first. */
    public record Update(FabricId fabric, Incident incident, Site site) {}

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
     * @param job only those that touched it; null for all
     */
    public List<StoredIncident> list(
            FabricId fabric, long fromNanos, long toNanos, @Nullable Boolean open, @Nullable String job, int limit) {
        String[] jobs = Stream.ofNullable(job).map(Sql::storable).toArray(String[]::new);
        return select("""
                fabric = ? AND (open OR last_seen_nanos >= ?) AND start_nanos <= ? AND open IN (?, ?) AND jobs @> ?::text[]
                ORDER BY open DESC, start_nanos DESC, number DESC LIMIT ?""", fabric.value(), fromNanos, toNanos, open == null || open, open != null && open, jobs, limit);
    }

    public Optional<StoredIncident> find(FabricId fabric, long number) {
        return select("fabric = ? AND number = ?", fabric.value(), number).stream()
                .findFirst();
    }

    /** Adds to the earlier ones. */
    public void acknowledge(FabricId fabric, long number, Acknowledgement acknowledgement) {
        store.change(
                "acknowledge an incident",
                """
                    UPDATE weir.incident SET acknowledged_nanos = acknowledged_nanos || ?::bigint,
                        comment = comment || ?::text, acknowledged_by = acknowledged_by || ?::text
                    WHERE fabric = ? AND number = ?""",
                acknowledgement.atNanos(),
                Sql.storable(acknowledgement.comment()),
                acknowledgement.by(),
                fabric.value(),
                number);
    }

    /**
     * Offers each incident whose opening, escalation or end is still untold, and queues the letters for it. Letters and the note
     * that they were written are one transaction, so a crash neither loses nor repeats them. An open incident that
     * is silenced is offered again. Those of a replay are never offered.
     */
    public void announce(BiFunction<StoredIncident, Announcement, List<Outbox.Letter>> lettersFor) {
        store.transact("queue notifications", sql -> {
            lock(sql);
            List<SilenceTable.StoredSilence> silences = SilenceTable.all(sql);
            for (StoredIncident untold : select(sql, """
                    NOT settled AND (NOT open OR announced_kind IS NULL OR (severity = 'CRITICAL' AND announced_severity <> severity))
                    AND fabric NOT IN (SELECT fabric FROM weir.replay) ORDER BY start_nanos, number""")) {
                Announcement alert = untold.isSilenced(silences) ? untold.announcement() : untold.dueAnnouncement();
                List<Outbox.Letter> letters = alert == null ? List.of() : lettersFor.apply(untold, alert);
                Outbox.add(sql, letters);
                if (alert != null && !letters.isEmpty()) {
                    sql.execute(
                            "UPDATE weir.incident SET (announced_kind, announced_severity, escalated) = (?, ?, ?) WHERE fabric = ? AND number = ?",
                            alert.kind(),
                            alert.severity().name(),
                            alert.escalated(),
                            untold.fabric().value(),
                            untold.number());
                }
            }
            sql.execute("UPDATE weir.incident SET settled = true WHERE NOT settled AND NOT open");
            sql.connection().commit();
        });
    }

    public void endAll(FabricId fabric) {
        store.change(
                "end incidents", "UPDATE weir.incident SET open = false WHERE fabric = ? AND open", fabric.value());
    }

    /** Writers take turns, so that numbers have no gaps and letters keep their order. Readers do not wait. */
    private static void lock(Sql sql) throws SQLException {
        sql.execute("LOCK TABLE weir.incident IN SHARE ROW EXCLUSIVE MODE");
    }

    private static void write(Sql sql, Update update) throws SQLException {
        Incident incident = update.incident();
        PortId place = incident.latest().place();
        PortId farEnd = update.site().farEnd();
        Object[] identity = {
            update.fabric().value(),
            place.guid().value(),
            place.port(),
            incident.key().family(),
            incident.startNanos()
        };
        Object[] state = {incident.lastSeenNanos(), incident.open()};
        Object[] rest = {
            Sql.storable(update.site().nodeName()),
            farEnd == null ? null : farEnd.guid().value(),
            farEnd == null ? null : farEnd.port(),
            update.site().provenance().name(),
            update.fabric().value(),
            Nanos.now()
        };
        // An open one's time moves back only from the future.
        sql.execute(
                """
                INSERT INTO weir.incident AS old (fabric, guid, port, family, start_nanos, last_seen_nanos, open,
                    kind, severity, figures, sentence, jobs,
                    latest_kind, latest_severity, latest_figures, latest_sentence, latest_jobs,
                    node_name, far_guid, far_port, provenance, number)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                    (SELECT coalesce(max(number), 0) + 1 FROM weir.incident WHERE fabric = ?))
                ON CONFLICT (fabric, guid, port, family, start_nanos) DO UPDATE SET
                    last_seen_nanos = excluded.last_seen_nanos, open = excluded.open, kind = excluded.kind,
                    severity = excluded.severity, figures = excluded.figures, sentence = excluded.sentence,
                    jobs = excluded.jobs, latest_kind = excluded.latest_kind, latest_severity = excluded.latest_severity,
                    latest_figures = excluded.latest_figures, latest_sentence = excluded.latest_sentence,
                    latest_jobs = excluded.latest_jobs
                WHERE old.open
                    AND (NOT excluded.open OR old.last_seen_nanos <= excluded.last_seen_nanos OR old.last_seen_nanos > ?)""",
                Stream.of(identity, state, columns(incident.worst()), columns(incident.latest()), rest)
                        .flatMap(Arrays::stream)
                        .toArray());
    }

    private static Object[] columns(Finding finding) {
        return new Object[] {
            finding.kind(),
            finding.severity().name(),
            finding.figures().toArray(),
            Sql.storable(finding.sentence()),
            finding.jobs().stream().map(Sql::storable).toArray(String[]::new)
        };
    }

    private List<StoredIncident> select(String condition, Object... parameters) {
        return store.query("read incidents", sql -> select(sql, condition, parameters));
    }

    private static List<StoredIncident> select(Sql sql, String condition, Object... parameters) throws SQLException {
        return sql.list("SELECT * FROM weir.incident WHERE " + condition, IncidentTable::read, parameters);
    }

    private static Finding finding(ResultSet row, String prefix) throws SQLException {
        // An incident from schema 9 has no place for the stretch.
        Double[] figures =
                Arrays.copyOf((Double[]) row.getArray(prefix + "figures").getArray(), 6);
        return new Finding(
                row.getString(prefix + "kind"),
                new PortId(new Guid(row.getLong("guid")), row.getInt("port")),
                Severity.valueOf(row.getString(prefix + "severity")),
                new Finding.Figures(figures[0], figures[1], figures[2], figures[3], figures[4], figures[5]),
                row.getString(prefix + "sentence"),
                List.of(Sql.texts(row, prefix + "jobs")));
    }

    private static StoredIncident read(ResultSet row) throws SQLException {
        Long farGuid = row.getObject("far_guid", Long.class);
        long[] times = Sql.longs(row, "acknowledged_nanos");
        String[] comments = Sql.texts(row, "comment");
        String[] people = Sql.texts(row, "acknowledged_by");
        String announcedKind = row.getString("announced_kind");
        return new StoredIncident(
                new FabricId(row.getString("fabric")),
                row.getLong("number"),
                new Incident(
                        finding(row, ""),
                        finding(row, "latest_"),
                        row.getLong("start_nanos"),
                        row.getLong("last_seen_nanos"),
                        row.getBoolean("open")),
                new Site(
                        row.getString("node_name"),
                        farGuid == null ? null : new PortId(new Guid(farGuid), row.getInt("far_port")),
                        Provenance.valueOf(row.getString("provenance"))),
                IntStream.range(0, times.length)
                        .mapToObj(i -> new Acknowledgement(times[i], comments[i], people[i]))
                        .toList(),
                announcedKind == null
                        ? null
                        : new Announcement(
                                announcedKind,
                                Severity.valueOf(row.getString("announced_severity")),
                                row.getBoolean("escalated")));
    }
}

package weir.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentPlace;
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

    /**
     * Which incidents are listed. What is null or empty asks nothing.
     *
     * @param job one that it touched
     * @param aliases in lower case; it has shown at one of them
     * @param kinds it has had one of them
     */
    public record Selection(
            @Nullable Boolean open,
            @Nullable String job,
            List<String> aliases,
            List<String> kinds,
            @Nullable Severity severity) {}

    /** The letters that are due for an incident, and by receiver the alerts that are known once they have arrived. */
    public record Telling(List<Outbox.Letter> letters, Map<String, Announcement> announcements) {}

    /** Decides what is still to be said of an incident. */
    public interface Teller {
        Telling tell(StoredIncident incident, boolean silenced);
    }

    private record Told(Map<String, Announcement> byReceiver) {}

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

    /** Those that overlap the period: the open ones, then the others, each newest first. */
    public List<StoredIncident> list(FabricId fabric, long fromNanos, long toNanos, Selection which, int limit) {
        Boolean open = which.open();
        return select(
                """
                fabric = ? AND (open OR last_seen_nanos >= ?) AND start_nanos <= ? AND open IN (?, ?) AND jobs @> ?::text[]
                    AND (? OR aliases && ?::text[]) AND (? OR kinds && ?::text[]) AND severity = coalesce(?::text, severity)
                ORDER BY open DESC, start_nanos DESC, number DESC LIMIT ?""",
                fabric.value(),
                fromNanos,
                toNanos,
                open == null || open,
                open != null && open,
                texts(Stream.ofNullable(which.job())),
                which.aliases().isEmpty(),
                texts(which.aliases().stream()),
                which.kinds().isEmpty(),
                texts(which.kinds().stream()),
                which.severity() == null ? null : which.severity().name(),
                limit);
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
     * Offers each incident that is open or has just ended, and queues the letters for it. Letters and the note that they
     * were written are one transaction, so a crash neither loses nor repeats them. Those of a replay are never offered.
     */
    public void announce(Teller teller) {
        store.transact("queue notifications", sql -> {
            lock(sql);
            List<SilenceTable.StoredSilence> silences = SilenceTable.all(sql);
            for (StoredIncident stored : select(
                    sql,
                    "NOT settled AND fabric NOT IN (SELECT fabric FROM weir.replay) ORDER BY start_nanos, number")) {
                Telling telling = teller.tell(stored, stored.isSilenced(silences));
                if (!telling.letters().isEmpty()) {
                    Outbox.add(sql, telling.letters());
                    sql.execute(
                            "UPDATE weir.incident SET announcements = ? WHERE fabric = ? AND number = ?",
                            StoredJson.write(new Told(telling.announcements())),
                            stored.fabric().value(),
                            stored.number());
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
        PortId place = incident.port();
        PortId farEnd = update.site().farEnd();
        Object[] identity = {
            update.fabric().value(),
            place.guid().value(),
            place.port(),
            Sql.storable(incident.cause()),
            incident.startNanos()
        };
        Object[] state = {
            incident.lastSeenNanos(),
            incident.open(),
            texts(incident.kinds().stream()),
            StoredJson.write(incident.places()),
            texts(Stream.concat(Stream.of(update.site().at(place)), incident.places().stream())
                    .flatMap(IncidentPlace::aliases)
                    .distinct())
        };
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
                    kinds, places, aliases,
                    kind, severity, figures, sentence, jobs,
                    latest_kind, latest_severity, latest_figures, latest_sentence, latest_jobs,
                    node_name, far_guid, far_port, provenance, number)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                    (SELECT coalesce(max(number), 0) + 1 FROM weir.incident WHERE fabric = ?))
                ON CONFLICT (fabric, guid, port, family, start_nanos) DO UPDATE SET
                    last_seen_nanos = excluded.last_seen_nanos, open = excluded.open, kind = excluded.kind,
                    severity = excluded.severity, figures = excluded.figures, sentence = excluded.sentence,
                    jobs = excluded.jobs, latest_kind = excluded.latest_kind, latest_severity = excluded.latest_severity,
                    latest_figures = excluded.latest_figures, latest_sentence = excluded.latest_sentence,
                    latest_jobs = excluded.latest_jobs, kinds = excluded.kinds, places = excluded.places,
                    aliases = CASE WHEN excluded.places = '[]' THEN old.aliases ELSE excluded.aliases END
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
            texts(finding.jobs().stream())
        };
    }

    private static String[] texts(Stream<String> texts) {
        return texts.map(Sql::storable).toArray(String[]::new);
    }

    private List<StoredIncident> select(String condition, @Nullable Object... parameters) {
        return store.query("read incidents", sql -> select(sql, condition, parameters));
    }

    private static List<StoredIncident> select(Sql sql, String condition, @Nullable Object... parameters)
            throws SQLException {
        return sql.list("SELECT * FROM weir.incident WHERE " + condition, IncidentTable::read, parameters);
    }

    private static Finding finding(ResultSet row, String prefix) throws SQLException {
        // An incident from schema 9 has no place for the last two.
        Double[] figures =
                Arrays.copyOf((Double[]) row.getArray(prefix + "figures").getArray(), 7);
        return new Finding(
                row.getString(prefix + "kind"),
                new PortId(new Guid(row.getLong("guid")), row.getInt("port")),
                Severity.valueOf(row.getString(prefix + "severity")),
                new Finding.Figures(figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], figures[6]),
                row.getString(prefix + "sentence"),
                List.of(Sql.texts(row, prefix + "jobs")));
    }

    private static StoredIncident read(ResultSet row) throws SQLException {
        Long farGuid = row.getObject("far_guid", Long.class);
        long[] times = Sql.longs(row, "acknowledged_nanos");
        String[] comments = Sql.texts(row, "comment");
        String[] people = Sql.texts(row, "acknowledged_by");
        return new StoredIncident(
                new FabricId(row.getString("fabric")),
                row.getLong("number"),
                new Incident(
                        row.getString("family"),
                        finding(row, ""),
                        finding(row, "latest_"),
                        List.of(Sql.texts(row, "kinds")),
                        List.of(StoredJson.read(row.getString("places"), IncidentPlace[].class)),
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
                StoredJson.read(row.getString("announcements"), Told.class).byReceiver());
    }
}

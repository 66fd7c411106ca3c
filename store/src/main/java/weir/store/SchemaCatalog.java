package weir.store;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Nanos;
import weir.store.BackupContents.Range;
import weir.store.BackupContents.Sequence;
import weir.store.BackupContents.Table;

/** Asks PostgreSQL's catalog what the schema {@code weir} holds, so that a backup keeps no list that could fall behind. */
record SchemaCatalog(Sql sql) {
    static final String HISTORY = "flyway_schema_history";

    private static final Pattern BOUNDS = Pattern.compile("FOR VALUES FROM \\('?(-?\\d+)'?\\) TO \\('?(-?\\d+)'?\\)");
    private static final long MINUTE = Duration.ofMinutes(1).toNanos();

    /** The scripts that have run here, or none if Weir has never used this database. */
    List<String> migrations() throws SQLException {
        return has(HISTORY)
                ? sql.list(
                        "SELECT script FROM weir." + HISTORY + " WHERE version IS NOT NULL ORDER BY installed_rank",
                        row -> row.getString(1))
                : List.of();
    }

    boolean has(String table) throws SQLException {
        return tableNames().contains(table);
    }

    /** Without partitions, whose rows are read through their parent. */
    List<String> tableNames() throws SQLException {
        return sql.list("""
                SELECT relname FROM pg_class
                WHERE relnamespace = to_regnamespace('weir') AND relkind IN ('r', 'p') AND NOT relispartition
                ORDER BY relname""", row -> row.getString(1));
    }

    BackupContents contents() throws SQLException {
        List<String> migrations = migrations();
        Set<String> ordered = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        for (String name : tableNames()) {
            addAfterItsTargets(name, seen, ordered);
        }
        List<Table> tables = new ArrayList<>();
        for (String name : ordered) {
            List<Range> ranges = isHypertable(name) ? chunks(name) : partitions(name);
            tables.add(new Table(name, columns(name), ranges));
        }
        List<Sequence> sequences = sql.list(
                "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'weir' AND last_value IS NOT NULL",
                row -> new Sequence(row.getString(1), row.getLong(2)));
        return new BackupContents(Nanos.now(), migrations, tables, sequences);
    }

    boolean isHypertable(String table) throws SQLException {
        return sql.one("SELECT to_regnamespace('timescaledb_information') IS NOT NULL", row -> row.getBoolean(1))
                && sql.one("""
                        SELECT EXISTS (SELECT FROM timescaledb_information.hypertables
                                       WHERE hypertable_schema = 'weir' AND hypertable_name = ?::name)""", row -> row.getBoolean(1), table);
    }

    private void addAfterItsTargets(String table, Set<String> seen, Set<String> ordered) throws SQLException {
        if (!seen.add(table)) {
            return;
        }
        List<String> targets = sql.list("""
                SELECT relname FROM pg_constraint JOIN pg_class target ON target.oid = confrelid
                WHERE conrelid = ?::regclass AND relnamespace = 'weir'::regnamespace AND NOT relispartition""", row -> row.getString(1), qualified(table));
        for (String target : targets) {
            addAfterItsTargets(target, seen, ordered);
        }
        ordered.add(table);
    }

    private List<String> columns(String table) throws SQLException {
        return sql.list("""
                SELECT attname FROM pg_attribute
                WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
                ORDER BY attnum""", row -> row.getString(1), qualified(table));
    }

    private List<Range> partitions(String table) throws SQLException {
        List<Range> ranges = sql.list("""
                SELECT relname, pg_get_expr(relpartbound, oid) FROM pg_inherits JOIN pg_class ON oid = inhrelid
                WHERE inhparent = ?::regclass""", row -> range(row.getString(1), row.getString(2)), qualified(table));
        ranges.sort(Comparator.comparingLong(Range::from));
        return ranges;
    }

    private static Range range(String partition, String bound) throws SQLException {
        Matcher bounds = BOUNDS.matcher(String.valueOf(bound));
        if (!bounds.matches()) {
            throw new SQLException("the partition " + partition + " is not one of Weir's: " + bound);
        }
        return new Range(partition, Long.parseLong(bounds.group(1)), Long.parseLong(bounds.group(2)));
    }

    /** Named as {@link Partitions} would name them, in case they are restored without TimescaleDB. */
    private List<Range> chunks(String table) throws SQLException {
        return sql.list(
                """
                SELECT range_start_integer, range_end_integer FROM timescaledb_information.chunks
                WHERE hypertable_schema = 'weir' AND hypertable_name = ?::name ORDER BY 1""",
                row -> {
                    long from = row.getLong(1);
                    long to = row.getLong(2);
                    String bounds = from / MINUTE + "_" + to / MINUTE;
                    return new Range(table + "_" + bounds.replace('-', 'm'), from, to);
                },
                table);
    }

    static String qualified(String table) {
        return "weir." + BackupContents.quoted(table);
    }
}

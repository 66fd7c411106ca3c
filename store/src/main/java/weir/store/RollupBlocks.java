package weir.store;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weir.analytics.frame.RolledBlock;
import weir.analytics.frame.RolledPorts;
import weir.fabric.FabricId;
import weir.fabric.Guid;

/** The ports of one resolution's rollups: a row for each switch with its adapters. Writers hold the rollups' lock. */
record RollupBlocks(Sql sql, Resolution resolution) {
    interface Handler {
        void handle(long startNanos, RolledBlock block);
    }

    void replace(Rollup.Key key, List<RolledBlock> blocks) throws SQLException {
        String fabric = key.fabric().value();
        preparePartition(key.startNanos());
        sql.execute("DELETE FROM " + table() + " WHERE fabric = ? AND start_nanos = ?", fabric, key.startNanos());
        sql.execute(
                "INSERT INTO " + table()
                        + " SELECT ?, id, ?, cells FROM unnest(?::integer[], ?::bytea[]) AS block (id, cells)",
                key.startNanos(),
                fabric,
                layoutIds(fabric, blocks),
                blocks.stream().map(RollupBlocks::encode).toArray(byte[][]::new));
    }

    /** Streams the rollups that start between the two times, oldest first. */
    void all(FabricId fabric, long fromNanos, long toNanos, Handler out) throws SQLException {
        read("fabric = ?", fabric.value(), fromNanos, toNanos, out);
    }

    /** The same for the blocks that hold any port of these nodes. */
    void ofNodes(FabricId fabric, Set<Guid> nodes, long fromNanos, long toNanos, Handler out) throws SQLException {
        List<Integer> layouts = sql.list(
                "SELECT id FROM weir.rollup_layout WHERE fabric = ? AND guids && ?",
                row -> row.getInt(1),
                fabric.value(),
                nodes.stream().mapToLong(Guid::value).toArray());
        read("layout_id = ANY (?)", layouts.stream().mapToInt(Integer::intValue).toArray(), fromNanos, toNanos, out);
    }

    /** The start of each partition, oldest first. */
    List<Long> partitions() throws SQLException {
        return sql
                .list(
                        "SELECT relname FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = ?::regclass",
                        row -> row.getString(1).substring(resolution.table().length() + 1),
                        table())
                .stream()
                .map(number -> Long.parseLong(number.replace('m', '-')) * resolution.partitionNanos())
                .sorted()
                .toList();
    }

    void dropPartition(long startNanos) throws SQLException {
        sql.execute("DROP TABLE " + partition(startNanos));
    }

    private void read(String condition, Object parameter, long fromNanos, long toNanos, Handler out)
            throws SQLException {
        Map<Integer, RolledPorts> layouts = new HashMap<>();
        sql.stream(
                "SELECT start_nanos, layout_id, cells FROM " + table() + " WHERE " + condition
                        + " AND start_nanos BETWEEN ? AND ? ORDER BY start_nanos",
                row -> {
                    RolledPorts ports = layouts.get(row.getInt(2));
                    if (ports == null) {
                        ports = layout(row.getInt(2));
                        layouts.put(row.getInt(2), ports);
                    }
                    out.handle(row.getLong(1), decode(ports, row.getBytes(3)));
                },
                parameter,
                fromNanos,
                toNanos);
    }

    private RolledPorts layout(int id) throws SQLException {
        return sql.one(
                "SELECT * FROM weir.rollup_layout WHERE id = ?",
                row -> new RolledPorts(
                        new Guid(row.getLong("anchor")),
                        Sql.longs(row, "guids"),
                        Sql.ints(row, "ports"),
                        Arrays.stream((Double[]) row.getArray("gbps").getArray())
                                .mapToDouble(Double::doubleValue)
                                .toArray(),
                        Sql.ints(row, "wait_bytes")),
                id);
    }

    private int[] layoutIds(String fabric, List<RolledBlock> blocks) throws SQLException {
        String[] digests =
                blocks.stream().map(block -> block.ports().digest().hex()).toArray(String[]::new);
        Map<String, Integer> known = new HashMap<>();
        sql.stream(
                "SELECT digest, id FROM weir.rollup_layout WHERE fabric = ? AND digest = ANY (?)",
                row -> known.put(row.getString(1), row.getInt(2)),
                fabric,
                digests);
        int[] ids = new int[digests.length];
        for (int i = 0; i < ids.length; i++) {
            Integer id = known.get(digests[i]);
            ids[i] = id != null
                    ? id
                    : addLayout(fabric, digests[i], blocks.get(i).ports());
        }
        return ids;
    }

    private int addLayout(String fabric, String digest, RolledPorts ports) throws SQLException {
        return sql.one(
                """
                INSERT INTO weir.rollup_layout (fabric, digest, anchor, guids, ports, gbps, wait_bytes)
                VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                row -> row.getInt(1),
                fabric,
                digest,
                ports.anchor().value(),
                ports.guids(),
                ports.ports(),
                ports.gbps(),
                ports.waitBytes());
    }

    /** Attaching a table, unlike creating it as a partition, does not wait for readers. */
    private void preparePartition(long startNanos) throws SQLException {
        long from = startNanos - Math.floorMod(startNanos, resolution.partitionNanos());
        if (!partitions().contains(from)) {
            sql.execute("CREATE TABLE " + partition(from) + " (LIKE " + table()
                    + " INCLUDING STORAGE INCLUDING COMPRESSION)");
            sql.execute("ALTER TABLE " + table() + " ATTACH PARTITION " + partition(from) + " FOR VALUES FROM (" + from
                    + ") TO (" + (from + resolution.partitionNanos()) + ")");
        }
    }

    private String table() {
        return "weir." + resolution.table();
    }

    private String partition(long startNanos) {
        return table() + "_"
                + Long.toString(startNanos / resolution.partitionNanos()).replace('-', 'm');
    }

    private static byte[] encode(RolledBlock block) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * block.cells().length);
        bytes.asFloatBuffer().put(block.cells());
        return bytes.array();
    }

    private static RolledBlock decode(RolledPorts ports, byte[] bytes) {
        float[] cells = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(cells);
        return new RolledBlock(ports, cells);
    }
}

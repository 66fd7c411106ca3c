package weir.store;

import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import weir.fabric.FabricId;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;

/** Versions of cables, tables and jobs, kept as they travel: pieces, which versions share, and manifests. */
record DocumentTable(Sql sql) {
    void write(List<Message.Piece> pieces, List<Message.Manifest> manifests) throws SQLException {
        record Named(FabricId fabric, String digest, byte[] content) {}
        sql.executeEach(
                "INSERT INTO weir.piece (fabric, digest, content) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                pieces.stream()
                        .map(piece -> new Named(piece.fabric(), piece.digest().hex(), piece.content()))
                        .sorted(Comparator.comparing(Named::fabric).thenComparing(Named::digest))
                        .map(piece -> List.of(piece.fabric().value(), piece.digest(), piece.content())));
        sql.executeEach(
                """
                INSERT INTO weir.manifest (fabric, version, kind, since_nanos, pieces) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT DO NOTHING""",
                manifests.stream()
                        .sorted(Comparator.comparing(Message.Manifest::fabric)
                                .thenComparing(manifest -> manifest.version().hex())
                                .thenComparing(Message.Manifest::kind)
                                .thenComparingLong(Message.Manifest::sinceNanos))
                        .map(manifest -> List.of(
                                manifest.fabric().value(),
                                manifest.version().hex(),
                                manifest.kind().name(),
                                manifest.sinceNanos(),
                                manifest.pieces().stream().map(Digest::hex).toArray(String[]::new))));
    }

    Optional<byte[]> read(FabricId fabric, Digest version) throws SQLException {
        // Collectors may have cut one version in different ways. Any that is complete will do.
        List<String[]> cuts = sql.list(
                "SELECT DISTINCT pieces FROM weir.manifest WHERE fabric = ? AND version = ?",
                row -> Sql.texts(row, "pieces"),
                fabric.value(),
                version.hex());
        for (String[] pieces : cuts) {
            ByteArrayOutputStream joined = new ByteArrayOutputStream();
            sql.stream("""
                    SELECT content FROM unnest(?::text[]) WITH ORDINALITY AS wanted (digest, position)
                    JOIN weir.piece USING (digest) WHERE fabric = ? ORDER BY position""", row -> joined.writeBytes(row.getBytes(1)), pieces, fabric.value());
            byte[] content = joined.toByteArray();
            if (Digest.of(content).equals(version)) {
                return Optional.of(content);
            }
        }
        return Optional.empty();
    }
}

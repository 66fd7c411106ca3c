package weir.store;

import java.util.List;
import java.util.Optional;
import weir.fabric.FabricId;

/** The stored advice, as documents that the caller writes and reads. Every method may throw {@link StoreException}. */
public record AdviceTable(Store store) {
    /** The part of a piece of advice that changes during its life. */
    public record Story(FabricId fabric, long number, String json) {}

    /** The part that does not. */
    @SuppressWarnings("ArrayRecordComponent") // It is only passed on.
    public record Content(String details, byte[] topology, byte[] advisedTables, byte[] previousTables) {}

    /** Returns its number: the fabric's next. */
    public long add(FabricId fabric, String story) {
        return store.query("store advice", sql -> {
            sql.execute("LOCK TABLE weir.advice IN SHARE ROW EXCLUSIVE MODE");
            long number = sql.one("""
                    INSERT INTO weir.advice (fabric, number, story)
                    SELECT ?, coalesce(max(number), 0) + 1, ? FROM weir.advice WHERE fabric = ?
                    RETURNING number""", row -> row.getLong(1), fabric.value(), story, fabric.value());
            sql.connection().commit();
            return number;
        });
    }

    /** In one transaction. */
    public void update(List<Story> stories) {
        store.transact("store advice", sql -> {
            for (Story story : stories) {
                sql.execute(
                        "UPDATE weir.advice SET story = ? WHERE fabric = ? AND number = ?",
                        story.json(),
                        story.fabric().value(),
                        story.number());
            }
            sql.connection().commit();
        });
    }

    public void attach(FabricId fabric, long number, Content content) {
        store.change(
                "store advised tables",
                """
                INSERT INTO weir.advice_content (fabric, number, details, topology, advised_tables, previous_tables)
                VALUES (?, ?, ?, ?, ?, ?)""",
                fabric.value(),
                number,
                content.details(),
                content.topology(),
                content.advisedTables(),
                content.previousTables());
    }

    public void delete(FabricId fabric, long number) {
        store.change(
                "delete old advice", "DELETE FROM weir.advice WHERE fabric = ? AND number = ?", fabric.value(), number);
    }

    /** Of every fabric, oldest first. */
    public List<Story> stories() {
        return store.list(
                "read advice",
                "SELECT fabric, number, story FROM weir.advice ORDER BY number",
                row -> new Story(new FabricId(row.getString(1)), row.getLong(2), row.getString(3)));
    }

    public Optional<Content> content(FabricId fabric, long number) {
        return store.first(
                "read advised tables",
                """
                        SELECT details, topology, advised_tables, previous_tables FROM weir.advice_content
                        WHERE fabric = ? AND number = ?""",
                row -> new Content(row.getString(1), row.getBytes(2), row.getBytes(3), row.getBytes(4)),
                fabric.value(),
                number);
    }
}

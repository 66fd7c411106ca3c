package weir.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import weir.fabric.Nanos;

/**
 * What a backup says of itself ahead of its rows.
 *
 * @param migrations the scripts that had made its schema, in order
 * @param tables each after those that it refers to
 */
record BackupContents(long takenNanos, List<String> migrations, List<Table> tables, List<Sequence> sequences) {

    /** @param ranges its partitions or chunks, oldest first; none for an ordinary table */
    record Table(String name, List<String> columns, List<Range> ranges) {
        String qualified() {
            return "weir." + quoted(name);
        }

        String columnList() {
            return columns.stream().map(BackupContents::quoted).collect(Collectors.joining(", "));
        }
    }

    /** @param name of the native partition that holds it, or would */
    record Range(String name, long from, long to) {}

    record Sequence(String name, long lastValue) {}

    private interface Writer<T> {
        void write(T element) throws IOException;
    }

    private interface Reader<T> {
        T read() throws IOException;
    }

    static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    int schemaVersion() {
        return Schema.version(migrations);
    }

    BackupSummary summary(long rows) {
        return new BackupSummary(Nanos.toInstant(takenNanos), schemaVersion(), tables.size(), rows);
    }

    void write(DataOutputStream out) throws IOException {
        out.writeLong(takenNanos);
        write(out, migrations, out::writeUTF);
        write(out, tables, table -> {
            out.writeUTF(table.name());
            write(out, table.columns(), out::writeUTF);
            write(out, table.ranges(), range -> {
                out.writeUTF(range.name());
                out.writeLong(range.from());
                out.writeLong(range.to());
            });
        });
        write(out, sequences, sequence -> {
            out.writeUTF(sequence.name());
            out.writeLong(sequence.lastValue());
        });
    }

    static BackupContents read(DataInputStream in) throws IOException {
        Reader<String> text = () -> in.readUTF();
        Reader<Range> range = () -> new Range(in.readUTF(), in.readLong(), in.readLong());
        return new BackupContents(
                in.readLong(),
                list(in, text),
                list(in, () -> new Table(in.readUTF(), list(in, text), list(in, range))),
                list(in, () -> new Sequence(in.readUTF(), in.readLong())));
    }

    private static <T> void write(DataOutputStream out, List<T> list, Writer<T> writer) throws IOException {
        out.writeInt(list.size());
        for (T element : list) {
            writer.write(element);
        }
    }

    private static <T> List<T> list(DataInputStream in, Reader<T> reader) throws IOException {
        List<T> list = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            list.add(reader.read());
        }
        return list;
    }
}

package weir.monitor.advice;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.Digest;

/** Names tables by their content. Digests are stored, so the bytes that they are taken of must not change. */
final class TablesDigest {
    private TablesDigest() {}

    static String of(ForwardingTables tables) {
        StringBuilder text = new StringBuilder();
        tables.bySwitch().forEach((guid, table) -> text.append(guid).append(of(table)));
        return Digest.of(text.toString().getBytes(StandardCharsets.UTF_8)).hex();
    }

    private static String of(ForwardingTable table) {
        ByteBuffer ports = ByteBuffer.allocate(Short.BYTES * table.lidLimit());
        for (int lid = 0; lid < table.lidLimit(); lid++) {
            ports.putShort((short) table.port(lid));
        }
        ByteArrayOutputStream groups = new ByteArrayOutputStream();
        table.groupedLids().forEach(lid -> {
            groups.write(lid >> Byte.SIZE);
            groups.write(lid);
            groups.write(table.group(lid).size());
            table.group(lid).forEach(groups::write);
        });
        return Digest.of(ports.array()).hex() + Digest.of(groups.toByteArray()).hex();
    }
}

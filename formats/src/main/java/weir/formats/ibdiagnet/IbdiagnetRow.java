package weir.formats.ibdiagnet;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;

/** A line of the database. A column is asked for by its keys in the various versions; a missing one is unknown. */
record IbdiagnetRow(Columns columns, List<String> cells) {
    /** Empty if the column is missing. */
    String cell(String... keys) {
        int index = columns.indexOf(keys);
        return index < 0 ? "" : cells.get(index);
    }

    @Nullable
    String text(String... keys) {
        String text = cell(keys).strip();
        return Values.isUnknown(text) ? null : text;
    }

    /** 0 if unknown, for the codes and counts where 0 says nothing. */
    int code(String... keys) {
        long value = Values.number(cell(keys).strip()).orElse(0);
        if (value < 0 || value > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("the number under " + keys[0] + " is too large");
        }
        return (int) value;
    }

    @Nullable
    Guid optionalGuid(String key) {
        String text = text(key);
        return text == null ? null : Guid.unlessZero(Guid.parse(text));
    }

    Guid guid(String key) {
        Guid guid = optionalGuid(key);
        if (guid == null) {
            throw new IllegalArgumentException("the row has no " + key);
        }
        return guid;
    }

    /** The port that the row is about. */
    PortId port() {
        return port("nodeguid", "portnum", "portnumber");
    }

    PortId port(String guidKey, String... numberKeys) {
        if (text(numberKeys) == null) {
            throw new IllegalArgumentException("the row has no " + numberKeys[0]);
        }
        return new PortId(guid(guidKey), code(numberKeys));
    }
}

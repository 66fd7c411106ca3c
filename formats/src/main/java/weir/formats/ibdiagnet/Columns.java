package weir.formats.ibdiagnet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Register;

/**
 * The header of a section of the database, which cuts its lines into rows. A CSV library will not do: ibdiagnet puts
 * quotes around a text but does not escape those within it.
 */
final class Columns {
    private final char separator;
    private final List<String> keys;
    private final @Nullable Register[] registers;
    private final Map<String, Integer> indexes = new HashMap<>();

    Columns(String header) {
        separator = header.contains(",") ? ',' : header.contains(";") ? ';' : '\t';
        List<String> names = split(header);
        dropPadding(names, 0);
        keys = names.stream().map(Values::key).toList();
        registers = keys.stream().map(Values::register).toArray(Register[]::new);
        for (int index = 0; index < keys.size(); index++) {
            indexes.putIfAbsent(keys.get(index), index);
        }
    }

    /** The names, as {@link Values#key} spells them. */
    List<String> keys() {
        return keys;
    }

    /** The register that a column holds, if it holds one. */
    @Nullable
    Register register(int index) {
        return registers[index];
    }

    /** The place of the first of these columns that exists, or -1. */
    int indexOf(String... alternatives) {
        for (String key : alternatives) {
            Integer index = indexes.get(key);
            if (index != null) {
                return index;
            }
        }
        return -1;
    }

    IbdiagnetRow row(String line) {
        List<String> cells = split(line);
        dropPadding(cells, keys.size());
        int name = indexOf("nodedesc");
        if (name >= 0 && cells.size() > keys.size()) {
            // A name that holds a quote and then a separator was taken for several cells.
            List<String> pieces = cells.subList(name, name + 1 + cells.size() - keys.size());
            String joined = String.join(String.valueOf(separator), pieces);
            if (isQuoted(joined.strip())) {
                pieces.clear();
                pieces.add(joined);
            }
        }
        if (cells.size() != keys.size()) {
            throw new IllegalArgumentException(
                    "the row has " + cells.size() + " cells, but its header has " + keys.size());
        }
        cells.replaceAll(Columns::unquote);
        return new IbdiagnetRow(this, cells);
    }

    private List<String> split(String line) {
        List<String> cells = new ArrayList<>();
        int lastClosing = line.lastIndexOf("\"" + separator);
        for (int start = 0; start <= line.length(); ) {
            int text = start;
            while (text < line.length() && line.charAt(text) == ' ') {
                text++;
            }
            int end;
            if (!line.startsWith("\"", text)) {
                end = line.indexOf(separator, text);
            } else {
                end = text < lastClosing ? line.indexOf("\"" + separator, text + 1) + 1 : -1;
            }
            end = end < 0 ? line.length() : end;
            cells.add(line.substring(start, end));
            start = end + 1;
        }
        return cells;
    }

    /** A spreadsheet fills every line up to the longest. */
    private static void dropPadding(List<String> cells, int keep) {
        while (cells.size() > keep && unquote(cells.get(cells.size() - 1)).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
    }

    private static boolean isQuoted(String cell) {
        return cell.length() >= 2 && cell.startsWith("\"") && cell.endsWith("\"");
    }

    private static String unquote(String cell) {
        String text = cell.strip();
        if (!isQuoted(text)) {
            return text;
        }
        String inner = text.substring(1, text.length() - 1);
        boolean escaped = !inner.replace("\"\"", "").contains("\"");
        return escaped ? inner.replace("\"\"", "\"") : inner;
    }
}

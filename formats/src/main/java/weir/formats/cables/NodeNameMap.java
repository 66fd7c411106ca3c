package weir.formats.cables;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads the file that the tools take as {@code --node-name-map}: a GUID and a name on each line. */
public final class NodeNameMap implements TextFormat {
    private static final Pattern LINE =
            Pattern.compile("\\s*+0[xX](\\p{XDigit}{5,16})(?:\\s++|(?=\"))(?:\"([^\"]*+)\"|([^\"#=]++))\\s*+(?:#.*)?");
    private static final Pattern FILE_NAME = Pattern.compile("(?i)name.?map");

    @Override
    public String name() {
        return "node name map";
    }

    /** Without quotes, a GUID and a word could be many things, so the file's name has to tell. */
    @Override
    public boolean startsAt(String line, Place place) {
        Matcher entry = LINE.matcher(line);
        return entry.matches()
                && (entry.group(2) != null
                        || FILE_NAME.matcher(place.file().baseName()).find());
    }

    @Override
    public Section open(Place place) {
        return line -> {
            Matcher entry = LINE.matcher(line);
            if (!entry.matches() || (entry.group(2) == null && place.mayBeCut())) {
                return false;
            }
            String name = (entry.group(2) != null ? entry.group(2) : entry.group(3)).strip();
            if (!name.isEmpty()) {
                place.draft().topology().rename(Guid.parse(entry.group(1)), name, place::warn);
            }
            return true;
        };
    }
}

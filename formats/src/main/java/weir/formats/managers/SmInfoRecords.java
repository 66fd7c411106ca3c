package weir.formats.managers;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.SubnetManager;
import weir.formats.draft.ManagersDraft;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code saquery SMIR}: every manager that the master knows, each as a record that ends with its state. */
public final class SmInfoRecords implements TextFormat.Section {
    private static final String START = "SMInfoRecord dump:";
    private static final Pattern FIELD =
            Pattern.compile("(LID|GUID|SM_Key|ActCount|Priority|SMState)\\.++(0x\\p{XDigit}{1,16}|\\d{1,10})");

    public static final TextFormat FORMAT =
            new LineFormat("saquery SMIR", (line, place) -> line.strip().equals(START), SmInfoRecords::new);

    private final ManagersDraft managers;
    private final Map<String, String> fields = new HashMap<>();

    private SmInfoRecords(Place place) {
        managers = place.draft().managers();
    }

    @Override
    public boolean read(String line) {
        String text = line.strip();
        Matcher field = FIELD.matcher(text);
        if (text.equals(START)) {
            fields.clear();
        } else if (field.matches()) {
            fields.put(field.group(1), field.group(2));
            if (field.group(1).equals("SMState")) {
                managers.list(new SubnetManager(
                        Guid.parse(field("GUID")),
                        Lid.ifUnicast(Long.decode(field("LID"))),
                        SubnetManager.Role.ofCode(Integer.decode(field("SMState"))),
                        Integer.decode(field("Priority")),
                        Long.decode(field("ActCount"))));
            }
        } else {
            return text.equals("RID") || text.equals("SMInfo dump:");
        }
        return true;
    }

    @Override
    public void close() {
        managers.endListing();
    }

    private String field(String name) {
        String value = fields.get(name);
        if (value == null) {
            throw new IllegalArgumentException("the record has no " + name);
        }
        return value;
    }
}

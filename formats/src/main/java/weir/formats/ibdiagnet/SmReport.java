package weir.formats.ibdiagnet;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.SubnetManager;
import weir.formats.draft.ManagersDraft;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** Reads {@code ibdiagnet2.sm}: a heading for each state, and under it a line for each subnet manager. */
final class SmReport implements TextFormat.Section {
    private static final String TITLE = "ibdiagnet fabric SM report";
    private static final Pattern HEADING = Pattern.compile("SM - (.+)");
    private static final Pattern MANAGER =
            Pattern.compile("lid=0x(\\p{XDigit}{1,4}) guid=(0x\\p{XDigit}{1,16}) dev=\\w++ priority: ?(\\d{1,2})\\b");

    static final TextFormat FORMAT =
            new LineFormat("ibdiagnet sm", (line, place) -> line.strip().equals(TITLE), SmReport::new);

    private final ManagersDraft managers;
    private SubnetManager.@Nullable Role role;

    private SmReport(Place place) {
        managers = place.draft().managers();
    }

    @Override
    public boolean read(String line) {
        Matcher heading = HEADING.matcher(line.strip());
        Matcher manager = MANAGER.matcher(line);
        if (heading.matches()) {
            role = switch (heading.group(1).toLowerCase(Locale.ROOT)) {
                case "master" -> SubnetManager.Role.MASTER;
                case "standby" -> SubnetManager.Role.STANDBY;
                case "discover", "discovering" -> SubnetManager.Role.DISCOVERING;
                default -> SubnetManager.Role.NOT_ACTIVE;
            };
        } else if (role != null && manager.find()) {
            managers.list(new SubnetManager(
                    Guid.parse(manager.group(2)),
                    Lid.ifUnicast(Long.parseLong(manager.group(1), 16)),
                    role,
                    Integer.valueOf(manager.group(3)),
                    null));
        } else {
            return line.strip().equals(TITLE);
        }
        return true;
    }

    @Override
    public void close() {
        managers.endListing();
    }
}

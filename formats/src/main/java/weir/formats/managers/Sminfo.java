package weir.formats.managers;

import java.util.Optional;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.SubnetManager;
import weir.formats.reader.LineFormat;
import weir.formats.reader.TextFormat;

/** Reads the one line of {@code sminfo}: a manager's own answer. */
public final class Sminfo {
    private static final Pattern LINE = Pattern.compile("sminfo: sm lid (\\d{1,5}) sm guid (0x\\p{XDigit}{1,16}),"
            + " activity count (\\d{1,10}) priority (\\d{1,2}) state (\\d)\\b");

    public static final TextFormat FORMAT =
            new LineFormat("sminfo", (line, place) -> LINE.matcher(line).find(), place -> line -> {
                Optional<SubnetManager> answer = find(line);
                answer.ifPresent(place.draft().managers()::add);
                return answer.isPresent();
            });

    private Sminfo() {}

    /** @throws IllegalArgumentException for a state or priority that cannot be */
    public static Optional<SubnetManager> find(String text) {
        return LINE.matcher(text)
                .results()
                .findFirst()
                .map(line -> new SubnetManager(
                        Guid.parse(line.group(2)),
                        Lid.ifUnicast(Long.parseLong(line.group(1))),
                        SubnetManager.Role.ofCode(Integer.parseInt(line.group(5))),
                        Integer.valueOf(line.group(4)),
                        Long.valueOf(line.group(3))));
    }
}

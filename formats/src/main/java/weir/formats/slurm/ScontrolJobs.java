package weir.formats.slurm;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** What {@code scontrol show job} prints: {@code Key=value} pairs, a block or with {@code -o} a line for each job. */
public final class ScontrolJobs implements TextFormat.Section {
    public static final TextFormat FORMAT =
            new LineFormat("scontrol show job", ScontrolJobs::startsAt, ScontrolJobs::new);

    private static final Pattern START = Pattern.compile("\\s*+JobId=\\d++ (?:\\S++ ){0,8}?JobName=");
    private static final Pattern PAIRS = Pattern.compile("\\s*+[A-Z][\\w:/]*+=.*|\\s++\\S.*");
    private static final Pattern NAME = Pattern.compile(" JobName=(.*?)(?= HetJobIdSet=| UserId=\\S*\\(\\d|$)");
    private static final Pattern USED = Pattern.compile("(?<!\\S)(JobId|ArrayJobId|ArrayTaskId|HetJobId|HetJobOffset"
            + "|UserId|JobState|StartTime|EndTime|NodeList|Account|TRES|AllocTRES|TresPerNode)=(\\S*+)");

    private final Place place;
    private final RowReader rows;
    private final Map<String, String> values = new HashMap<>();
    private @Nullable Line first;
    private int lastLine;

    private ScontrolJobs(Place place) {
        this.place = place;
        this.rows = new RowReader(place);
    }

    private static boolean startsAt(String line, Place place) {
        return START.matcher(line).lookingAt();
    }

    @Override
    public boolean read(String line) {
        String pairs = line;
        Matcher name = NAME.matcher(line);
        if (START.matcher(line).lookingAt() && name.find()) {
            addJob();
            first = new Line(place.line(), line, false, "");
            values.put("JobName", name.group(1));
            pairs = line.substring(0, name.start()) + line.substring(name.end());
        } else if (!PAIRS.matcher(line).matches() || (!line.contains("=") && place.line() > lastLine + 1)) {
            return false;
        }
        lastLine = place.line();
        // A comment or command comes after these keys, and may hold anything.
        for (Matcher pair = USED.matcher(pairs); pair.find(); ) {
            if (!place.mayBeCut() || pair.end() < pairs.length()) {
                values.putIfAbsent(pair.group(1), pair.group(2));
            }
        }
        return true;
    }

    @Override
    public void close() {
        addJob();
        rows.close();
    }

    private void addJob() {
        if (first != null) {
            Map<Column, String> cells = new EnumMap<>(Column.class);
            cells.put(Column.ID, id());
            cells.put(Column.NAME, value("JobName"));
            cells.put(Column.USER, value("UserId").replaceFirst("\\(\\d++\\)$", ""));
            cells.put(Column.STATE, value("JobState"));
            cells.put(Column.START, value("StartTime"));
            cells.put(Column.END, value("EndTime"));
            cells.put(Column.ACCOUNT, value("Account"));
            cells.put(Column.RAW_ID, value("JobId"));
            cells.put(Column.TRES, values.getOrDefault("AllocTRES", value("TRES")));
            cells.put(Column.TRES_PER_NODE, value("TresPerNode"));
            if (values.containsKey("NodeList")) {
                cells.put(Column.HOSTS, value("NodeList"));
            }
            rows.add(new SlurmRow(cells, SlurmRow.Cut.NO), first);
        }
        values.clear();
    }

    /** As squeue prints it. */
    private String id() {
        String task = value("ArrayTaskId");
        if (!task.isEmpty()) {
            return value("ArrayJobId") + "_" + (task.matches("\\d++") ? task : "[" + task + "]");
        }
        return value("HetJobId").isEmpty() ? value("JobId") : value("HetJobId") + "+" + value("HetJobOffset");
    }

    private String value(String key) {
        return values.getOrDefault(key, "");
    }
}

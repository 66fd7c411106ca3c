package weir.formats.slurm;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;

/** Reads one table's host lists. A list that is or may be cut within a name gives a warning and no hosts. */
final class HostCells {
    private static final Pattern COUNT = Pattern.compile("(\\d{1,9})(?:[.,]0++)?");
    private static final Pattern DIGIT = Pattern.compile("\\d");
    private static final String CURE = " (use sacct -P, or %N without a width)";

    private final Place place;
    /** The names so far, with 0 for each digit. */
    private final NavigableSet<String> shapes = new TreeSet<>();

    HostCells(Place place) {
        this.place = place;
    }

    List<String> read(SlurmRow row, Line line) {
        String list = row.get(Column.HOSTS);
        if (SlurmRow.meansNoHosts(list)) {
            return List.of();
        }
        try {
            if (list.endsWith("+") || list.endsWith("...") || list.endsWith(",")) {
                throw new IllegalArgumentException("the host list is cut to its column" + CURE);
            }
            List<String> hosts = HostList.expand(list);
            doubt(row, line, hosts)
                    .ifPresent(doubt -> place.warnAt(line.number(), doubt + ": " + WarningLog.quote(list)));
            shapes.add(shape(hosts.get(hosts.size() - 1)));
            return place.draft().jobs().shared(hosts);
        } catch (IllegalArgumentException e) {
            place.warnAt(
                    line.number(), e.getMessage() + ", so its hosts are left out: " + WarningLog.quote(line.text()));
            return List.of();
        }
    }

    /**
     * Why the list may lack hosts, though those that it has are sound.
     *
     * @throws IllegalArgumentException if its last name cannot be trusted
     */
    private Optional<String> doubt(SlurmRow row, Line line, List<String> hosts) {
        String list = row.get(Column.HOSTS);
        Matcher count = COUNT.matcher(row.get(Column.HOST_COUNT));
        Optional<String> doubt = Optional.empty();
        if (count.matches() && Integer.parseInt(count.group(1)) > hosts.size()) {
            doubt = Optional.of("the host list names " + hosts.size() + " of " + count.group(1) + " hosts");
        } else if (row.cut() == SlurmRow.Cut.LIKELY && !(count.matches() && list.endsWith("]"))) {
            doubt = Optional.of("the host list fills its column and may be cut" + CURE);
        }
        if (list.endsWith("]")) {
            return doubt;
        }
        if (doubt.isPresent()) {
            throw new IllegalArgumentException(doubt.get());
        }
        String last = hosts.get(hosts.size() - 1);
        if (row.cut() == SlurmRow.Cut.POSSIBLE && hosts.size() > 1) {
            hosts.subList(0, hosts.size() - 1).forEach(host -> shapes.add(shape(host)));
            if (!shapes.contains(shape(last)) && (beginsAnother(last) || last.matches("\\D++|.*[-_.]"))) {
                throw new IllegalArgumentException("the host list seems cut within its last name" + CURE);
            }
        }
        // Pasted text often lacks its last line end, so the names above decide whether the last one looks whole.
        if (line.mayBeCut() && line.text().endsWith(list)) {
            if (beginsAnother(last)) {
                throw new IllegalArgumentException("the file seems to end within a host's name");
            }
            if (!shapes.contains(shape(last))) {
                return Optional.of("the file ends without a line end, so the last name may be cut");
            }
        }
        return Optional.empty();
    }

    private boolean beginsAnother(String host) {
        String next = shapes.higher(shape(host));
        return next != null && next.startsWith(shape(host));
    }

    private static String shape(String host) {
        return DIGIT.matcher(host).replaceAll("0");
    }
}

package weir.formats.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.input.WarningLog;

/** Slurm's notation for hosts, such as {@code rack[1-2]n[08-10]-ib,login1}. Both directions keep the order. */
public final class HostList {
    public static final int MAX_HOSTS = 65_536;
    private static final int LONGEST_NAME = 255;
    private static final Pattern PART = Pattern.compile("([\\w.-]++)|\\[([^\\[\\]]*+)\\]");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");
    private static final Pattern NUMBERED = Pattern.compile("(.*\\D|)(\\d{1,18})");

    private HostList() {}

    /**
     * The hosts as written. A range pads its numbers to the width of its first, and the last bracket turns fastest.
     *
     * @throws IllegalArgumentException if the list is damaged, or names more than {@link #MAX_HOSTS}
     */
    public static List<String> expand(String list) {
        List<String> hosts = new ArrayList<>();
        Matcher part = PART.matcher(list);
        int at = 0;
        while (at < list.length()) {
            if (list.charAt(at) == ',') {
                at++;
                continue;
            }
            List<List<String>> parts = new ArrayList<>();
            long count = 1;
            int length = 0;
            do {
                if (!part.region(at, list.length()).lookingAt()) {
                    throw new IllegalArgumentException("the host list is damaged or cut at character " + (at + 1));
                }
                List<String> choices = part.group(1) != null ? List.of(part.group(1)) : numbers(part.group(2));
                parts.add(choices);
                count *= choices.size();
                requireRoom(hosts.size() + count);
                length += choices.get(choices.size() - 1).length();
                if (length > LONGEST_NAME) {
                    throw new IllegalArgumentException(
                            "a host's name is past the limit of " + LONGEST_NAME + " characters");
                }
                at = part.end();
            } while (at < list.length() && list.charAt(at) != ',');
            addProducts("", parts, hosts);
        }
        return List.copyOf(hosts);
    }

    /** A short list that {@link #expand}s to these hosts. Neighbours that differ in their final number share a bracket. */
    public static String compress(List<String> hosts) {
        StringJoiner list = new StringJoiner(",");
        int from = 0;
        while (from < hosts.size()) {
            Optional<String> stem = stem(hosts.get(from));
            int to = from + 1;
            while (stem.isPresent() && to < hosts.size() && stem(hosts.get(to)).equals(stem)) {
                to++;
            }
            list.add(to == from + 1 ? hosts.get(from) : bracket(stem.orElseThrow(), hosts.subList(from, to)));
            from = to;
        }
        return list.toString();
    }

    private static Optional<String> stem(String host) {
        Matcher numbered = NUMBERED.matcher(host);
        return numbered.matches() ? Optional.of(numbered.group(1)) : Optional.empty();
    }

    private static String bracket(String stem, List<String> hosts) {
        List<String> numbers =
                hosts.stream().map(host -> host.substring(stem.length())).toList();
        StringJoiner ranges = new StringJoiner(",", stem + "[", "]");
        int from = 0;
        while (from < numbers.size()) {
            String first = numbers.get(from);
            int to = from + 1;
            while (to < numbers.size()
                    && numbers.get(to).equals(padded(Long.parseLong(first) + to - from, first.length()))) {
                to++;
            }
            ranges.add(to == from + 1 ? first : first + "-" + numbers.get(to - 1));
            from = to;
        }
        return ranges.toString();
    }

    private static List<String> numbers(String ranges) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            if (!range.matches()) {
                throw new IllegalArgumentException(WarningLog.quote(text) + " is no range of hosts");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw new IllegalArgumentException("the range of hosts " + text + " runs backwards");
            }
            requireRoom(numbers.size() + last - first + 1);
            for (long number = first; number <= last; number++) {
                numbers.add(padded(number, range.group(1).length()));
            }
        }
        return numbers;
    }

    private static void addProducts(String head, List<List<String>> parts, List<String> hosts) {
        if (parts.isEmpty()) {
            hosts.add(head);
            return;
        }
        List<List<String>> rest = parts.subList(1, parts.size());
        parts.get(0).forEach(choice -> addProducts(head + choice, rest, hosts));
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static void requireRoom(long hosts) {
        if (hosts > MAX_HOSTS) {
            throw new IllegalArgumentException("the host list is past the limit of " + MAX_HOSTS + " hosts");
        }
    }
}

package weir.fabric.jobs;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;

/**
 * How to tell an adapter's host.
 *
 * @param pattern finds the host in the adapter's name: its first group, or else the whole match
 * @param byGuid hosts by node or port GUID, for adapters whose name does not say; it wins over the pattern
 */
public record HostRule(Pattern pattern, Map<Guid, String> byGuid) {
    /** The first word, as in {@code node12 mlx5_0}. */
    public static final HostRule DEFAULT = new HostRule(Pattern.compile("^\\s*(\\S+)"), Map.of());

    /** What firmware, or a host that has no name yet, calls an adapter. Many adapters share such a name. */
    private static final Pattern NAMELESS = Pattern.compile(
            "(?i)Mellanox Technologies|^\\s*(MT\\d{4,5}\\s+\\S*(ConnectX|InfiniHost|BlueField)|(localhost|ubuntu|\\(none\\))([.\\s]|$))");

    public HostRule {
        byGuid = Map.copyOf(byGuid);
    }

    /** This rule with more hosts by GUID. Its own win. */
    public HostRule with(Map<Guid, String> more) {
        Map<Guid, String> all = new HashMap<>(more);
        all.putAll(byGuid);
        return new HostRule(pattern, all);
    }

    public Optional<String> hostOf(Node node) {
        if (node.kind() != NodeKind.ADAPTER) {
            return Optional.empty();
        }
        return Stream.concat(
                        Stream.of(node.guid()),
                        node.ports().stream().map(Port::portGuid).filter(Objects::nonNull))
                .map(byGuid::get)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> hostIn(node.name()));
    }

    private Optional<String> hostIn(String name) {
        Matcher found = pattern.matcher(new LimitedText(name));
        try {
            if (NAMELESS.matcher(name).find() || !found.find()) {
                return Optional.empty();
            }
        } catch (IllegalStateException tooCostly) {
            return Optional.empty();
        }
        return Optional.ofNullable(found.group(Math.min(1, found.groupCount()))).filter(host -> !host.isBlank());
    }

    /** A pattern may come with an upload or through the API, and one that backtracks for hours would stop monitoring. */
    private static final class LimitedText implements CharSequence {
        private final String text;
        private int readsLeft = 20_000;

        LimitedText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                throw new IllegalStateException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}

package weir.analytics.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;

/** Finds nodes and jobs by name, GUID, LID or id, best match first, in one pass over them. */
public final class Search {
    private static final Pattern HEX = Pattern.compile("[0-9a-f]{4,16}");
    private static final Pattern LID = Pattern.compile("(?:lid[ :=]*)?(?:0x0*([0-9a-f]{1,4})|(\\d{1,5}))");

    /** As ibnetdiscover and ibstat print them, and the prefix of a link-local GID. */
    private static final Pattern GUID_PREFIX = Pattern.compile("^(?:[shr]-|0x|fe80(?::0{1,4}){3}:|fe80::)");

    private static final Pattern SHORTENED_GROUPS = Pattern.compile("[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){3}");

    /** How well something matches, best first. */
    private enum Rank {
        EXACT,
        ADDRESS,
        START,
        WORD,
        WITHIN,
        PART_OF_GUID
    }

    /** A node or a job, with the address by which it was found, if it was by one. */
    public record Hit(
            @Nullable Node node,
            @Nullable Job job,
            @Nullable String address) {}

    private record Ranked(Rank rank, String name, Hit hit) {}

    private final String text;
    private final List<String> words;
    private final String hex;
    private final int lid;

    public Search(String query) {
        text = query.strip().replaceAll("^[\"']|[\"']$", "").strip().toLowerCase(Locale.ROOT);
        words = List.of(text.split("\\s+", -1));
        hex = hexOf(text);
        Matcher number = LID.matcher(text);
        lid = !number.matches()
                ? -1
                : number.group(1) != null ? Integer.parseInt(number.group(1), 16) : Integer.parseInt(number.group(2));
    }

    private static String hexOf(String text) {
        String bare = GUID_PREFIX.matcher(text).replaceFirst("");
        if (SHORTENED_GROUPS.matcher(bare).matches()) {
            return Arrays.stream(bare.split(":", -1))
                    .map(group -> "0".repeat(4 - group.length()) + group)
                    .collect(Collectors.joining());
        }
        String digits = bare.replaceAll("[:. -]", "");
        return HEX.matcher(digits).matches() ? digits : "";
    }

    /** Among equal matches, shorter names come first, so that {@code leaf2} stands before {@code leaf10}. */
    public List<Hit> in(Collection<Node> nodes, Collection<Job> jobs) {
        if (text.isEmpty()) {
            return List.of();
        }
        return Stream.concat(nodes.stream().map(this::match), jobs.stream().map(this::match))
                .flatMap(Optional::stream)
                .sorted(Comparator.comparing(Ranked::rank)
                        .thenComparingInt(ranked -> ranked.name().length())
                        .thenComparing(Ranked::name))
                .map(Ranked::hit)
                .toList();
    }

    private Optional<Ranked> match(Job job) {
        return Stream.of(job.id(), job.name(), "job " + job.id())
                .flatMap(name -> rank(name).stream())
                .min(Comparator.naturalOrder())
                .map(rank -> new Ranked(rank, job.id(), new Hit(null, job, null)));
    }

    private Optional<Ranked> match(Node node) {
        String name = node.displayName();
        List<Ranked> matches = new ArrayList<>();
        BiConsumer<Rank, @Nullable String> found =
                (rank, address) -> matches.add(new Ranked(rank, name, new Hit(node, null, address)));
        rank(name).or(() -> rank(node.name())).ifPresent(rank -> found.accept(rank, null));
        rank(node.guid()).ifPresent(rank -> found.accept(rank, "GUID " + node.guid()));
        for (Port port : node.ports()) {
            Guid guid = port.portGuid();
            if (guid != null) {
                rank(guid).ifPresent(rank -> found.accept(rank, "port GUID " + guid));
            }
            Lid base = port.lid();
            if (base != null && lid >= base.value() && lid < base.value() + (1 << port.lmc())) {
                found.accept(Rank.ADDRESS, "LID " + lid + " (0x" + Integer.toHexString(lid) + ")");
            }
        }
        return matches.stream().min(Comparator.comparing(Ranked::rank));
    }

    private Optional<Rank> rank(Guid guid) {
        if (hex.isEmpty()) {
            return Optional.empty();
        }
        String digits = guid.toString().substring("0x".length());
        if (digits.equals("0".repeat(digits.length() - hex.length()) + hex)) {
            return Optional.of(Rank.ADDRESS);
        }
        return digits.contains(hex) ? Optional.of(Rank.PART_OF_GUID) : Optional.empty();
    }

    private Optional<Rank> rank(String candidate) {
        String name = candidate.toLowerCase(Locale.ROOT);
        int at = name.indexOf(text);
        if (at == 0) {
            return Optional.of(name.length() == text.length() ? Rank.EXACT : Rank.START);
        }
        if (at > 0 && !Character.isLetterOrDigit(name.charAt(at - 1))) {
            return Optional.of(Rank.WORD);
        }
        return words.stream().allMatch(name::contains) ? Optional.of(Rank.WITHIN) : Optional.empty();
    }
}

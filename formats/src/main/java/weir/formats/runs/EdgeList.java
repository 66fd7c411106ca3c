package weir.formats.runs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jgrapht.alg.util.UnionFind;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.LinkRate;
import weir.formats.UnusableInputException;
import weir.formats.draft.Draft;
import weir.formats.draft.Room;
import weir.formats.draft.TopologyDraft;
import weir.formats.input.WarningLog;
import weir.formats.reader.LastResort;
import weir.formats.reader.Place;

/**
 * A topology as one cable a line. Any two words make such a line, so the file as a whole has to look like a network:
 * see {@link Reading#isNetwork}.
 */
public final class EdgeList implements LastResort {
    private static final int TITLE_LINES = 10;
    private static final int MOST_LINES = 2_000_000;
    private static final int LONGEST_LINE = 500;
    /** A comment after a row, and the empty attributes that NetworkX writes. */
    private static final Pattern TAIL = Pattern.compile("\\s(?:#.*|\\{})$");

    private static final Pattern ARROW = Pattern.compile(" (?:--|<?->) ");
    private static final Pattern UNIT_APART = Pattern.compile("(?i)(?<=\\d) (?=[kmgt]i?b(?:it)?[/p]s$)");
    private static final Pattern NUMBERED = Pattern.compile(".|.*\\d.*");

    /** Files without headings. A machine file looks just like one, so they count only if no tool gives cables. */
    private final List<Reading> guessed = new ArrayList<>();

    private boolean anyHeaded;

    @Override
    public String name() {
        return "edge list";
    }

    @Override
    public Onlooker watch(Place place) {
        return new Reading(place);
    }

    @Override
    public void finish(Draft draft) {
        boolean cabled =
                !guessed.isEmpty() && !anyHeaded && draft.topology().build().linkCount() > 0;
        for (Reading file : guessed) {
            draft.room().release(Room.Item.CABLE, file.edges.size());
            if (cabled) {
                file.place.warnAt(
                        0,
                        "left out, since other files give the cables; if it is an edge list, add the headings source,target");
            } else {
                file.addTo(draft.topology(), file.place::warnAt);
            }
        }
    }

    private static List<String> cells(String line) {
        String row = ARROW.matcher(TAIL.matcher(line).replaceFirst("")).replaceFirst(" ");
        row = UNIT_APART.matcher(row).replaceFirst("");
        List<String> cells = new ArrayList<>(RunCells.split(row, RunCells.separatorOf(row)));
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells.stream().dropWhile(String::isEmpty).toList();
    }

    private static boolean isNumbered(String name) {
        return NUMBERED.matcher(name).matches();
    }

    private final class Reading implements Onlooker {
        private final Place place;
        private final Notes notes = new Notes();
        private final List<Edge> edges = new ArrayList<>();
        private final Map<Integer, String> damaged = new LinkedHashMap<>();
        private final Map<String, String> spellings = new HashMap<>();
        private @Nullable EdgeColumns columns;
        private boolean headed;
        private int titles;

        /** How many edges were too many. It matters only if no other format claims the file. */
        private int excess;

        Reading(Place place) {
            this.place = place;
        }

        @Override
        public boolean see(String line) {
            if (excess > 0) {
                return true;
            }
            if (notes.see(line, place) || line.startsWith("%") || line.startsWith("//")) {
                return place.line() <= MOST_LINES;
            }
            if (line.length() > LONGEST_LINE) {
                return false;
            }
            List<String> cells = cells(line);
            if (!cells.isEmpty()) {
                take(cells, line);
            }
            if (edges.size() > Math.min(MOST_LINES, place.draft().room().left(Room.Item.CABLE))) {
                excess = edges.size();
                edges.clear();
                spellings.clear();
                return true;
            }
            return titles <= TITLE_LINES && damaged.size() <= TITLE_LINES + edges.size() / 10;
        }

        private void take(List<String> cells, String line) {
            // "a b" and "1 2" are rows, though either could head a column.
            if (!headed
                    && edges.size() <= TITLE_LINES
                    && cells.stream().anyMatch(cell -> cell.length() > 2)
                    && cells.stream().noneMatch(cell -> cell.matches("\\d++"))) {
                Optional<EdgeColumns> named = EdgeColumns.byHeadings(cells).filter(found -> !namesNodes(cells));
                if (named.isPresent()) {
                    restart(named.get());
                    headed = true;
                    return;
                }
            }
            try {
                if (!headed
                        && edges.stream().limit(TITLE_LINES).noneMatch(Reading::isNumberedEdge)
                        && edges.size() < TITLE_LINES
                        && (edges.isEmpty() || cells.stream().anyMatch(EdgeList::isNumbered))) {
                    EdgeColumns guess = EdgeColumns.byPosition(cells.size()).orElseThrow(IllegalArgumentException::new);
                    Edge first = guess.read(cells, place.line());
                    restart(guess);
                    add(first);
                } else if (columns != null) {
                    EdgeColumns layout = !headed && cells.size() == columns.width() + 1 && columns.rate() < 0
                            ? EdgeColumns.byPosition(cells.size()).orElse(columns)
                            : columns;
                    add(layout.read(cells, place.line()));
                }
            } catch (IllegalArgumentException e) {
                if (edges.isEmpty() && !headed) {
                    titles++;
                } else {
                    damaged.put(
                            place.line(),
                            Objects.toString(e.getMessage(), "not a cable") + "; left out " + WarningLog.quote(line));
                }
            }
        }

        /** Names that differ only in letter case are one node, spelled as it was first. */
        private void add(Edge edge) {
            edges.add(new Edge(
                    edge.line(), spelled(edge.a()), edge.aPort(), spelled(edge.b()), edge.bPort(), edge.rate()));
        }

        private String spelled(String name) {
            return spellings.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> name);
        }

        /** {@code node1 node2} may be headings or a cable. It is taken for headings only above other names. */
        private boolean namesNodes(List<String> cells) {
            return cells.size() == 2 && cells.stream().allMatch(cell -> cell.matches(".*\\d"));
        }

        /** What was taken for rows so far was a title. */
        private void restart(EdgeColumns layout) {
            titles += edges.size() + damaged.size();
            edges.clear();
            damaged.clear();
            spellings.clear();
            columns = layout;
        }

        private static boolean isNumberedEdge(Edge edge) {
            return isNumbered(edge.a()) && isNumbered(edge.b());
        }

        @Override
        public boolean conclude(boolean claimed) {
            if (excess > 0 && !claimed) {
                place.draft().room().take(Room.Item.CABLE, excess);
                throw UnusableInputException.pastLimit(
                        place.file().name() + ": past the limit of " + MOST_LINES + " lines in an edge list");
            }
            if (!headed && edges.size() > 2 && standsAlone(edges.get(0))) {
                edges.remove(0);
            }
            if (edges.isEmpty() || (claimed && !headed) || !isNetwork()) {
                return false;
            }
            if (claimed) {
                WarningLog aside = place.draft().sheetAsCablesProblems();
                addTo(
                        place.draft().sheetAsCables(),
                        (line, message) -> aside.add(place.file().name(), line, message));
                return false;
            }
            if (headed) {
                anyHeaded = true;
                addTo(place.draft().topology(), place::warnAt);
            } else {
                place.draft().room().take(Room.Item.CABLE, edges.size());
                guessed.add(this);
            }
            return true;
        }

        private void addTo(TopologyDraft topology, BiConsumer<Integer, String> warnAt) {
            damaged.forEach(warnAt);
            List<Edge> rated = rated();
            if (rated.stream().anyMatch(edge -> !edge.rate().isKnown())) {
                warnAt.accept(
                        0,
                        "cables without a rate have no utilization or stall; end their lines with one, or add a line such as '# rate: 100 Gb/s'");
            }
            new ModelNetwork(topology, warnAt).add(rated, terminals());
        }

        /** Headings that are not known look like a cable between two nodes that have no other. */
        private boolean standsAlone(Edge first) {
            Set<String> ends = Set.of(first.a(), first.b());
            return !first.hasPorts()
                    && !first.rate().isKnown()
                    && first.a().matches("(?i)(?:node|switch|router|end)_?[a1]")
                    && edges.stream().skip(1).noneMatch(edge -> ends.contains(edge.a()) || ends.contains(edge.b()));
        }

        private List<Edge> rated() {
            LinkRate rate = notes.rate("rate", place).orElse(LinkRate.UNKNOWN);
            return edges.stream().map(edge -> edge.orAt(rate)).toList();
        }

        private int terminals() {
            return notes.get("terminals", place, RunCells::port).orElse(0);
        }

        /**
         * Under headings any rows will do. Without, there are two or more, nearly all lines are rows, most names hold a
         * number, most nodes hang together, and hardly a port has two cables.
         */
        private boolean isNetwork() {
            if (headed) {
                return true;
            }
            Set<String> nodes = new HashSet<>();
            edges.forEach(edge -> Collections.addAll(nodes, edge.a(), edge.b()));
            UnionFind<String> parts = new UnionFind<>(nodes);
            edges.forEach(edge -> parts.union(edge.a(), edge.b()));
            long largest = Collections.max(nodes.stream()
                    .collect(Collectors.groupingBy(parts::find, Collectors.counting()))
                    .values());
            return edges.size() >= 2
                    && damaged.size() <= (edges.size() + 7) / 10
                    && 2 * nodes.stream().filter(EdgeList::isNumbered).count() > nodes.size()
                    && 2 * largest > nodes.size()
                    && contradictions() <= (edges.size() + 7) / 10;
        }

        private long contradictions() {
            Map<String, String> peers = new HashMap<>();
            long count = 0;
            for (Edge edge : edges) {
                String a = edge.a() + " " + edge.aPort();
                String b = edge.b() + " " + edge.bPort();
                if (edge.hasPorts()
                        && !(peers.computeIfAbsent(a, end -> b).equals(b)
                                && peers.computeIfAbsent(b, end -> a).equals(a))) {
                    count++;
                }
            }
            return count;
        }
    }
}

package weir.formats.runs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.topology.LinkRate;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * The {@code dragonfly-link-stats} of CODES's dragonfly-dally model and the {@code dragonfly-plus-link-stats}: a row
 * for each direction of each link, with its bytes and the nanoseconds that it was blocked in the whole run.
 */
public final class CodesLinkStats implements TextFormat.Section {
    private static final Pattern ROW = Pattern.compile(
            " *+(\\d{1,9}) ++([RT]) ++(?:G\\d++ \\|\\| )?(\\d{1,9}) ++([RT]) ++(?:G\\d++, )?(L|G|CN) ++(\\d{1,18}) ++(\\d{1,18}\\.\\d++) ++\\d++");
    private static final Map<String, String> RATE_NOTES =
            Map.of("L", "local rate", "G", "global rate", "CN", "terminal rate");

    private record Row(String type, Edge edge, double bytes, double blockedNanos) {}

    private final Place place;
    private final Notes notes;
    private final List<Row> rows = new ArrayList<>();

    private CodesLinkStats(Place place, Notes notes) {
        this.place = place;
        this.notes = notes;
    }

    public static TextFormat format() {
        Notes notes = new Notes();
        return new LineFormat(
                "CODES link stats",
                (line, place) -> !notes.see(line, place) && ROW.matcher(line).matches(),
                place -> new CodesLinkStats(place, notes));
    }

    @Override
    public boolean read(String line) {
        Matcher row = ROW.matcher(line);
        if (!row.matches()) {
            return notes.see(line, place);
        }
        place.draft().sheets().countRow(place.file().name());
        Edge edge = new Edge(
                place.line(),
                row.group(2) + row.group(1),
                Edge.NO_PORT,
                row.group(4) + row.group(3),
                Edge.NO_PORT,
                LinkRate.UNKNOWN);
        rows.add(new Row(row.group(5), edge, Double.parseDouble(row.group(6)), Double.parseDouble(row.group(7))));
        return true;
    }

    @Override
    public void close() {
        List<Edge> edges = cabled();
        if (edges.isEmpty()) {
            return;
        }
        new ModelNetwork(place.draft().topology(), place::warnAt).add(edges, 0);
        place.draft().restsOn(Provenance.SIMULATED);
        Optional<Double> duration = notes.get("duration", place, RunCells::nanos);
        if (duration.isEmpty() || edges.stream().anyMatch(edge -> !edge.rate().isKnown())) {
            place.warnAt(
                    0,
                    "CODES writes neither the run's length nor its link rates; add lines such as '# duration: 1.5 ms' and '# rate: 5.25 GiB/s'");
        }
        duration.ifPresent(nanos -> {
            Map<Integer, Row> byLine =
                    rows.stream().collect(Collectors.toMap(row -> row.edge().line(), row -> row));
            Samples samples = new Samples(place.file().name(), place.draft().room());
            for (Edge edge : Pairing.numbered(edges)) {
                Row row = Objects.requireNonNull(byLine.get(edge.line()));
                if (edge.aPort() <= PortId.MAX_PORT) {
                    samples.add(
                            edge.a(),
                            edge.aPort(),
                            new Samples.Sample(
                                    Math.round(nanos), row.bytes(), row.blockedNanos(), Double.NaN, Double.NaN));
                }
            }
            place.draft().counters().add(samples.settle(place.draft().problems()));
        });
    }

    /** The rows that have one for the way back, in the file's order and with their rates. */
    private List<Edge> cabled() {
        LinkRate common = notes.rate("rate", place).orElse(LinkRate.UNKNOWN);
        List<Edge> edges = new ArrayList<>();
        new TreeMap<>(RATE_NOTES).forEach((type, note) -> {
            LinkRate rate = notes.rate(note, place).orElse(common);
            List<Edge> ofType = rows.stream()
                    .filter(row -> row.type().equals(type)
                            && !row.edge().a().equals(row.edge().b()))
                    .map(row -> row.edge().orAt(rate))
                    .toList();
            for (Pairing.Pair pair : Pairing.pairs(ofType)) {
                if (pair.back() != null) {
                    Collections.addAll(edges, pair.forth(), pair.back());
                }
            }
        });
        if (edges.size() < rows.size()) {
            place.warnAt(0, "rows without one for the way back are left out: " + (rows.size() - edges.size()));
        }
        edges.sort(Comparator.comparingInt(Edge::line));
        return edges;
    }
}

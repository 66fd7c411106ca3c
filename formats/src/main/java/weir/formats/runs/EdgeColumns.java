package weir.formats.runs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.topology.LinkRate;
import weir.formats.input.WarningLog;
import weir.formats.sheets.RateUnits;

/** Where an edge list keeps what. A column that it lacks is -1. */
record EdgeColumns(int a, int aPort, int b, int bPort, int rate, double gbpsPerUnit, int width) {
    private static final Pattern END = Pattern.compile(
            "(?:source|src|from|destination|dest|dst|target|to|local|remote|peer|[abuv12]|node|switch|router|name|id)++");
    private static final Pattern RATE = Pattern.compile("(?:link)?(?:rate|speed|bandwidth|bw|capacity)(.*)");
    private static final Pattern IGNORED =
            Pattern.compile("(?:latency|delay|weight|length|remark|comment|note|description|label|type).*|");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_][\\p{L}\\d_.:/-]{0,99}+");
    private static final Pattern FRACTION = Pattern.compile("\\d++\\.\\d++");

    /** {@code a b}, {@code a port b port}, and either with a rate. */
    static Optional<EdgeColumns> byPosition(int width) {
        return switch (width) {
            case 2, 3 -> Optional.of(new EdgeColumns(0, -1, 1, -1, width == 3 ? 2 : -1, 1, width));
            case 4, 5 -> Optional.of(new EdgeColumns(0, 1, 2, 3, width == 5 ? 4 : -1, 1, width));
            default -> Optional.empty();
        };
    }

    /** Headings of two ends, with two ports or none, perhaps a rate, and nothing else but a delay, a weight or a remark. */
    static Optional<EdgeColumns> byHeadings(List<String> headings) {
        List<Integer> ends = new ArrayList<>();
        List<Integer> ports = new ArrayList<>();
        int rate = -1;
        double unit = 1;
        for (int column = 0; column < headings.size(); column++) {
            String key = String.join("", RunCells.words(headings.get(column)));
            OptionalDouble named = unitOf(headings.get(column));
            if (END.matcher(key).matches()) {
                ends.add(column);
            } else if (key.contains("port")
                    && END.matcher("a" + key.replace("port", "")).matches()) {
                ports.add(column);
            } else if (named.isPresent() || RATE.matcher(key).matches()) {
                rate = column;
                unit = named.orElse(1);
            } else if (!IGNORED.matcher(key).matches()) {
                return Optional.empty();
            }
        }
        if (ports.isEmpty()) {
            ports = List.of(-1, -1);
        }
        return ends.size() == 2 && ports.size() == 2
                ? Optional.of(new EdgeColumns(
                        ends.get(0), ports.get(0), ends.get(1), ports.get(1), rate, unit, headings.size()))
                : Optional.empty();
    }

    private static OptionalDouble unitOf(String heading) {
        return Stream.of(heading.split("[ _()\\[\\]]", -1))
                .flatMapToDouble(word -> RateUnits.ofCell(word).stream())
                .findFirst();
    }

    /** @throws IllegalArgumentException if the cells are no such row */
    Edge read(List<String> cells, int line) {
        boolean hasRate = rate >= 0 && rate < cells.size() && !cells.get(rate).isEmpty();
        if (cells.size() > width || cells.size() <= Math.max(Math.max(a, b), bPort)) {
            throw new IllegalArgumentException("expected " + width + " cells");
        }
        Edge edge = new Edge(
                line,
                name(cells.get(a)),
                aPort < 0 ? Edge.NO_PORT : RunCells.port(cells.get(aPort)),
                name(cells.get(b)),
                bPort < 0 ? Edge.NO_PORT : RunCells.port(cells.get(bPort)),
                hasRate ? RunCells.rate(cells.get(rate), gbpsPerUnit) : LinkRate.UNKNOWN);
        if (edge.a().equalsIgnoreCase(edge.b())) {
            throw new IllegalArgumentException("both ends are the same node");
        }
        return edge;
    }

    private static String name(String cell) {
        String name = RunCells.node(cell);
        if (!NAME.matcher(name).matches() || FRACTION.matcher(name).matches()) {
            throw new IllegalArgumentException(WarningLog.quote(cell) + " is not the name of a node");
        }
        return name;
    }
}

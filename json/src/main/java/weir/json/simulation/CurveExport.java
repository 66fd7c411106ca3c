package weir.json.simulation;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.formats.export.Csv;
import weir.formats.export.LinePlot;

/** A simulation's curves as CSV and as a plot. */
public final class CurveExport {
    /** The latency axis ends at this many times the slowest routing's best, or the knee would flatten all the rest. */
    private static final int LATENCY_RANGE = 5;

    private static final String RATE = "flits per terminal and cycle";

    private record Row(TrialSettingsJson settings, OutcomeJson point) {}

    private static final List<Csv.Column<Row>> COLUMNS = List.of(
            new Csv.Column<>("network", row -> row.settings().network()),
            new Csv.Column<>("routing", row -> row.settings().routing()),
            new Csv.Column<>("traffic", row -> row.settings().traffic()),
            new Csv.Column<>("vcs", row -> row.settings().vcs()),
            new Csv.Column<>("buffer_flits", row -> row.settings().buffer()),
            new Csv.Column<>("packet_flits", row -> row.settings().packetFlits()),
            new Csv.Column<>("seed", row -> row.settings().seed()),
            new Csv.Column<>("load", row -> row.point().load()),
            new Csv.Column<>("offered", row -> row.point().offered()),
            new Csv.Column<>("accepted", row -> row.point().accepted()),
            new Csv.Column<>("accepted_margin", row -> row.point().acceptedMargin()),
            new Csv.Column<>("latency", row -> row.point().latency()),
            new Csv.Column<>("latency_margin", row -> row.point().latencyMargin()),
            new Csv.Column<>("latency_99", row -> row.point().latency99()),
            new Csv.Column<>("hops", row -> row.point().hops()),
            new Csv.Column<>("saturated", row -> row.point().saturated()),
            new Csv.Column<>("packets", row -> row.point().packets()),
            new Csv.Column<>("cycles", row -> row.point().cycles()));

    private CurveExport() {}

    /** A row for each run. */
    public static String csv(List<SweptCurveJson> curves) {
        List<Row> rows = curves.stream()
                .flatMap(swept -> swept.curve().points().stream().map(point -> new Row(swept.settings(), point)))
                .toList();
        return Csv.of(COLUMNS, rows);
    }

    public static LinePlot plot(List<SweptCurveJson> curves) {
        List<LinePlot.Series> latency = series(
                curves,
                point -> new LinePlot.Point(point.offered(), orNaN(point.latency()), orNaN(point.latencyMargin())));
        List<LinePlot.Series> accepted = series(
                curves, point -> new LinePlot.Point(point.offered(), point.accepted(), orNaN(point.acceptedMargin())));
        double slowestBest = latency.stream()
                .flatMapToDouble(series ->
                        series.points().stream().mapToDouble(LinePlot.Point::y).filter(Double::isFinite).min().stream())
                .max()
                .orElse(1);
        LinePlot.Axis offered = LinePlot.Axis.linear("Offered", RATE);
        TrialSettingsJson settings = curves.get(0).settings();
        return new LinePlot(
                settings.traffic() + " on " + settings.network() + ", simulated, with 95% confidence intervals",
                List.of(
                        new LinePlot.Panel(
                                "Latency",
                                offered,
                                LinePlot.Axis.linear("Mean latency", "cycles").upTo(LATENCY_RANGE * slowestBest),
                                latency),
                        new LinePlot.Panel("Throughput", offered, LinePlot.Axis.linear("Accepted", RATE), accepted)));
    }

    private static List<LinePlot.Series> series(
            List<SweptCurveJson> curves, Function<OutcomeJson, LinePlot.Point> point) {
        return curves.stream()
                .map(SweptCurveJson::curve)
                .map(curve -> new LinePlot.Series(
                        curve.routing(), curve.points().stream().map(point).toList()))
                .toList();
    }

    private static double orNaN(@Nullable Double value) {
        return value == null ? Double.NaN : value;
    }
}

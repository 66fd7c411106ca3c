package weir.formats.export;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A figure of line plots as one SVG document, with a shared legend. A series has the same look in every panel. The
 * colours are Okabe and Ito's, which colour-blind readers tell apart, and markers repeat what they say.
 */
public record LinePlot(String title, List<LinePlot.Panel> panels) {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");
    private static final List<String> MARKERS = List.of(
            "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
            "m-3-3h6v6h-6z",
            "m0-4l4 7h-8z",
            "m0-4.5l4 4.5l-4 4.5l-4-4.5z",
            "m0 4l4-7h-8z");

    private static final int PANEL_WIDTH = 480;
    private static final int PANEL_HEIGHT = 340;
    private static final int LEFT = 68;
    private static final int TOP = 32;
    private static final int WIDTH = PANEL_WIDTH - LEFT - 20;
    private static final int HEIGHT = PANEL_HEIGHT - TOP - 52;
    private static final int LINE_HEIGHT = 20;

    /** One pair of axes. */
    public record Panel(String title, Axis x, Axis y, List<Series> series) {}

    /** Points that cannot be drawn, such as NaN, are left out. */
    public record Series(String name, List<Point> points) {}

    /** @param margin half the interval around y, or NaN for none */
    public record Point(double x, double y, double margin) {
        public Point(double x, double y) {
            this(x, y, Double.NaN);
        }
    }

    /**
     * @param unit empty if there is none
     * @param limit lines leave the panel at about this value
     */
    public record Axis(String label, String unit, boolean logarithmic, double limit) {
        /** It includes 0. */
        public static Axis linear(String label, String unit) {
            return new Axis(label, unit, false, Double.POSITIVE_INFINITY);
        }

        public static Axis logarithmic(String label, String unit) {
            return new Axis(label, unit, true, Double.POSITIVE_INFINITY);
        }

        public Axis upTo(double most) {
            return new Axis(label, unit, logarithmic, most);
        }

        boolean shows(double value) {
            return Double.isFinite(value) && (!logarithmic || value > 0);
        }

        String caption() {
            return unit.isEmpty() ? label : label + " (" + unit + ")";
        }
    }

    public String svg() {
        int columns = panels.size() > 4 ? 3 : panels.size() > 1 ? 2 : 1;
        int width = columns * PANEL_WIDTH;
        List<String> names = panels.stream()
                .flatMap(panel -> panel.series().stream())
                .map(Series::name)
                .distinct()
                .toList();
        Svg svg = new Svg();
        svg.text(16, 24, "font-size='15' font-weight='bold'", title);
        int top = legend(svg, names, width);
        for (int i = 0; i < panels.size(); i++) {
            svg.add(
                    "<g transform='translate(%d %d)'>",
                    i % columns * PANEL_WIDTH + LEFT, top + i / columns * PANEL_HEIGHT + TOP);
            draw(svg, panels.get(i), names);
            svg.add("</g>");
        }
        return svg.document(title, width, top + (panels.size() + columns - 1) / columns * PANEL_HEIGHT);
    }

    /** Returns where the legend ends. */
    private static int legend(Svg svg, List<String> names, int width) {
        int x = 16;
        int y = 48;
        for (int style = 0; style < names.size(); style++) {
            int needed = 48 + 7 * names.get(style).length();
            if (x > 16 && x + needed > width) {
                x = 16;
                y += LINE_HEIGHT;
            }
            svg.add("<path d='M%d %dh24' %s/>", x, y, stroke(style));
            marker(svg, x + 12, y, style);
            svg.text(x + 30, y + 4, "", names.get(style));
            x += needed;
        }
        return y + LINE_HEIGHT / 2;
    }

    private static void draw(Svg svg, Panel panel, List<String> names) {
        List<Point> all =
                panel.series().stream().flatMap(series -> shown(panel, series)).toList();
        PlotAxis x = PlotAxis.of(panel.x(), all.stream().mapToDouble(Point::x), WIDTH);
        PlotAxis y = PlotAxis.of(panel.y(), all.stream().mapToDouble(Point::y), HEIGHT);
        for (BigDecimal tick : x.ticks()) {
            double at = x.position(tick.doubleValue());
            svg.add("<path d='M%.1f 0v%d' stroke='#e4e4e4'/>", at, HEIGHT);
            svg.text(at, HEIGHT + 16, "text-anchor='middle'", PlotAxis.label(tick));
        }
        for (BigDecimal tick : y.ticks()) {
            double at = HEIGHT - y.position(tick.doubleValue());
            svg.add("<path d='M0 %.1fh%d' stroke='#e4e4e4'/>", at, WIDTH);
            svg.text(-6, at + 4, "text-anchor='end'", PlotAxis.label(tick));
        }
        svg.add("<path d='M0 0v%dh%d' fill='none' stroke='#555'/>", HEIGHT, WIDTH);
        svg.text(0, -10, "font-weight='bold'", panel.title());
        svg.text(WIDTH / 2.0, HEIGHT + 36, "text-anchor='middle'", panel.x().caption());
        svg.text(
                -HEIGHT / 2.0,
                -48,
                "text-anchor='middle' transform='rotate(-90)'",
                panel.y().caption());

        // An inner viewport clips the lines, with room for a marker on the edge.
        svg.add("<svg x='-5' y='-5' width='%1$d' height='%2$d' viewBox='-5 -5 %1$d %2$d'>", WIDTH + 10, HEIGHT + 10);
        for (Series series : panel.series()) {
            draw(svg, shown(panel, series).toList(), x, y, names.indexOf(series.name()));
        }
        svg.add("</svg>");
    }

    private static void draw(Svg svg, List<Point> points, PlotAxis x, PlotAxis y, int style) {
        StringJoiner line = new StringJoiner(" ");
        for (Point point : points) {
            double across = x.position(point.x());
            double down = HEIGHT - y.position(point.y());
            line.add(String.format(Locale.ROOT, "%.1f,%.1f", across, down));
            if (point.margin() > 0 && Double.isFinite(point.margin())) {
                svg.add(
                        "<path d='M%.1f %.1fh6m-3 0V%.1fm-3 0h6' fill='none' stroke='%s'/>",
                        across - 3,
                        HEIGHT - y.position(point.y() - point.margin()),
                        HEIGHT - y.position(point.y() + point.margin()),
                        colour(style));
            }
            marker(svg, across, down, style);
        }
        svg.add("<polyline points='%s' %s/>", line, stroke(style));
    }

    private static Stream<Point> shown(Panel panel, Series series) {
        return series.points().stream()
                .filter(point -> panel.x().shows(point.x()) && panel.y().shows(point.y()));
    }

    private static void marker(Svg svg, double x, double y, int style) {
        svg.add("<path d='M%.1f %.1f%s' fill='%s'/>", x, y, MARKERS.get(style % MARKERS.size()), colour(style));
    }

    private static String stroke(int style) {
        return "fill='none' stroke-width='1.6' stroke='" + colour(style) + "'"
                + (style < COLOURS.size() ? "" : " stroke-dasharray='5 3'");
    }

    private static String colour(int style) {
        return COLOURS.get(style % COLOURS.size());
    }
}

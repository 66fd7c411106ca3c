package weir.formats.export;

import java.math.BigDecimal;
import java.util.List;

/**
 * Columns that each stand for a range, as one SVG document: dark up to its lower end, and pale from there to its upper
 * end. A strip below them shows how much of each column's time the data covers, so that a gap is not read as a zero.
 */
public record RangePlot(String title, String unit, String coverage, List<RangePlot.Column> columns) {
    private static final String DARK = "#0b4f8a";
    private static final String PALE = "#9cc7ea";
    private static final String COVERED = "#6b7686";
    private static final String UNCOVERED = "#e3e6eb";
    private static final int LEFT = 64;
    private static final int TOP = 26;
    private static final int WIDTH = 780;
    private static final int HEIGHT = 170;
    private static final int STRIP = 7;
    private static final int WIDEST_COLUMN = 64;
    private static final int MOST_LABELS = 10;

    /**
     * @param most NaN if it is unknown
     * @param covered from 0 to 1
     */
    public record Column(String label, double least, double most, double covered) {}

    public String svg() {
        PlotAxis y = PlotAxis.of(
                LinePlot.Axis.linear(title, unit),
                columns.stream().mapToDouble(Column::most).filter(Double::isFinite),
                HEIGHT);
        Svg svg = new Svg();
        svg.add("<g transform='translate(%d %d)'>", LEFT, TOP);
        svg.text(-LEFT, -14, "fill='#586376'", unit);
        key(svg, WIDTH - 170, DARK, "at least");
        key(svg, WIDTH - 80, PALE, "at most");
        for (BigDecimal tick : y.ticks()) {
            double at = HEIGHT - y.position(tick.doubleValue());
            svg.add("<path d='M0 %.1fh%d' stroke='#e4e4e4'/>", at, WIDTH);
            svg.text(-8, at + 4, "text-anchor='end'", PlotAxis.label(tick));
        }
        svg.text(-8, HEIGHT + 17, "text-anchor='end' font-size='11' fill='#586376'", coverage);
        double pitch = (double) WIDTH / Math.max(1, columns.size());
        double width = Math.min(WIDEST_COLUMN, 0.76 * pitch);
        int labelEvery = (columns.size() + MOST_LABELS - 1) / MOST_LABELS;
        for (int index = 0; index < columns.size(); index++) {
            Column column = columns.get(index);
            double left = (index + 0.5) * pitch - width / 2;
            if (Double.isFinite(column.most)) {
                box(svg, left, HEIGHT - y.position(column.most), width, y.position(column.most), PALE);
                box(svg, left, HEIGHT - y.position(column.least), width, y.position(column.least), DARK);
            }
            box(svg, left, HEIGHT + 10, width, STRIP, UNCOVERED);
            box(svg, left, HEIGHT + 10, width * column.covered, STRIP, COVERED);
            if (index % labelEvery == 0) {
                svg.text(left + width / 2, HEIGHT + 34, "text-anchor='middle'", column.label);
            }
        }
        svg.add("<path d='M0 %dh%d' stroke='#555'/></g>", HEIGHT, WIDTH);
        return svg.document(title, LEFT + WIDTH + 20, TOP + HEIGHT + 42);
    }

    private static void key(Svg svg, int x, String colour, String name) {
        box(svg, x, -24, 12, 12, colour);
        svg.text(x + 18, -14, "", name);
    }

    private static void box(Svg svg, double x, double y, double width, double height, String colour) {
        svg.add("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>", x, y, width, height, colour);
    }
}

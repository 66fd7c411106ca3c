package weir.formats.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.DoubleStream;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class LinePlotTest {
    private static final LinePlot.Axis LINEAR = LinePlot.Axis.linear("Load", "flits");

    @Test
    void labelsStayText() throws Exception {
        String label = "<b>R&D's</b> 100%s";

        Document svg = parsed(new LinePlot(label + "\0", List.of(panel(label, LINEAR, new LinePlot.Point(1, 2)))));

        assertThat(svg.getElementsByTagName("b").getLength()).isZero();
        assertThat(svg.getDocumentElement().getTextContent()).contains(label + "?", "Load (flits)");
    }

    @Test
    void pointsLieInProportionAndUnknownOnesAreLeftOut() throws Exception {
        LinePlot.Panel panel = panel(
                "min",
                LinePlot.Axis.logarithmic("Size", "bytes"),
                new LinePlot.Point(0, 1),
                new LinePlot.Point(1, 0),
                new LinePlot.Point(10, 5, 1),
                new LinePlot.Point(50, Double.NaN),
                new LinePlot.Point(100, 10));

        Element line = (Element) parsed(new LinePlot("", List.of(panel)))
                .getElementsByTagName("polyline")
                .item(0);

        assertThat(line.getAttribute("points")).isEqualTo("0.0,256.0 196.0,128.0 392.0,0.0");
    }

    @Test
    void aPanelWithNothingToShowStillHasAxes() {
        assertThat(new LinePlot("", List.of(panel("empty", LINEAR), panel("zero", LINEAR, new LinePlot.Point(0, 0))))
                        .svg())
                .contains(">0.2<")
                .doesNotContain("NaN", "Infinity");
    }

    @Property(tries = 200, seed = "1")
    void aFewTicksCoverTheValues(
            @ForAll @IntRange(min = 1, max = 999) int digits, @ForAll @IntRange(min = -9, max = 9) int power) {
        double value = digits * Math.pow(10, power);
        for (LinePlot.Axis axis : List.of(LINEAR, LinePlot.Axis.logarithmic("", ""))) {
            PlotAxis scale = PlotAxis.of(axis, DoubleStream.of(value, 1), 100);

            assertThat(scale.ticks()).hasSizeBetween(2, 9);
            assertThat(scale.position(value)).isBetween(-1e-6, 100 + 1e-6);
        }
    }

    private static LinePlot.Panel panel(String name, LinePlot.Axis x, LinePlot.Point... points) {
        return new LinePlot.Panel(name, x, LINEAR, List.of(new LinePlot.Series(name, List.of(points))));
    }

    private static Document parsed(LinePlot plot) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(plot.svg())));
    }
}

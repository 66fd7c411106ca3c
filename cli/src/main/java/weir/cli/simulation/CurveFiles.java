package weir.cli.simulation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.cli.output.OutputFile;
import weir.cli.output.Terminal;
import weir.formats.UnusableInputException;
import weir.formats.export.LinePlot;

/** The CSV and the plot of a simulation, either of which may not be wanted. */
record CurveFiles(@Nullable OutputFile csv, @Nullable OutputFile plot) {
    /** Tries both places now, before the runs. */
    static CurveFiles at(@Nullable Path csv, @Nullable Path plot, Terminal terminal) {
        if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new UnusableInputException("Cannot write " + plot + ": a plot is SVG, so its name must end in .svg.");
        }
        return new CurveFiles(
                csv == null ? null : OutputFile.at(csv, "--csv", terminal),
                plot == null ? null : OutputFile.at(plot, "--plot", terminal));
    }

    void write(Supplier<String> table, Supplier<LinePlot> figure) throws IOException {
        if (csv != null) {
            csv.replace(writer -> writer.write(table.get()));
        }
        if (plot != null) {
            plot.replace(writer -> writer.write(figure.get().svg()));
        }
    }
}

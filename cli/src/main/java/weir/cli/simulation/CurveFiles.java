package weir.cli.simulation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.cli.output.OutputFile;
import weir.formats.UnusableInputException;
import weir.json.simulation.CurveExport;
import weir.json.simulation.SweptCurveJson;

/** The CSV and the plot of a simulation, either of which may not be wanted. */
record CurveFiles(@Nullable OutputFile csv, @Nullable OutputFile plot) {
    /** Tries both places now, before the runs. */
    static CurveFiles at(@Nullable Path csv, @Nullable Path plot, List<Path> inputs) {
        if (plot != null && !plot.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new UnusableInputException("Cannot write " + plot + ": a plot is SVG, so its name must end in .svg.");
        }
        if (plot != null
                && csv != null
                && plot.toAbsolutePath().normalize().equals(csv.toAbsolutePath().normalize())) {
            throw new UnusableInputException("--csv and --plot name the same file.");
        }
        return new CurveFiles(
                csv == null ? null : OutputFile.at(csv, inputs), plot == null ? null : OutputFile.at(plot, inputs));
    }

    void write(List<SweptCurveJson> curves) throws IOException {
        if (csv != null) {
            csv.replace(writer -> writer.write(CurveExport.csv(curves)));
        }
        if (plot != null) {
            plot.replace(writer -> writer.write(CurveExport.plot(curves).svg()));
        }
    }
}

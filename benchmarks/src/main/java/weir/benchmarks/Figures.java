package weir.benchmarks;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import weir.fabric.Nanos;

/** Times things, and prints each figure as a row of a Markdown table. */
final class Figures {
    private final PrintStream out;
    private boolean comparing;

    Figures(PrintStream out) {
        this.out = out;
    }

    void compare(String what, double figure, String baseline, double baselineFigure, String unit) {
        if (!comparing) {
            out.println("| What | Figure | Baseline | Its figure | Ratio |\n| --- | --- | --- | --- | --- |");
            comparing = true;
        }
        out.printf(
                Locale.ROOT,
                "| %s | %.3f %s | %s | %.3f %s | %.3f |%n",
                what,
                figure,
                unit,
                baseline,
                baselineFigure,
                unit,
                figure / baselineFigure);
    }

    /** A table with columns of its own. */
    void table(List<String> headings, List<List<String>> rows) {
        out.println((comparing ? "\n| " : "| ") + String.join(" | ", headings) + " |");
        out.println("| --- ".repeat(headings.size()) + "|");
        rows.forEach(row -> out.println("| " + String.join(" | ", row) + " |"));
        out.println();
        comparing = false;
    }

    static double seconds(Callable<?> work) throws Exception {
        long start = System.nanoTime();
        work.call();
        return Nanos.toSeconds(System.nanoTime() - start);
    }

    static double medianSeconds(int runs, Callable<?> work) throws Exception {
        double[] seconds = new double[runs];
        for (int run = 0; run < runs; run++) {
            seconds[run] = seconds(work);
        }
        return median(seconds);
    }

    /** Of an even number of values, the upper of the middle two. */
    static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}

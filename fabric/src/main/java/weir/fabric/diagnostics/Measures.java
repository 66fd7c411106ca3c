package weir.fabric.diagnostics;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** A value for each lane, or for each bin of a histogram. One that is unknown is NaN. */
public final class Measures {

    public static final Measures NONE = of();

    private final double[] values;

    private Measures(double[] values) {
        this.values = values;
    }

    public static Measures of(double... values) {
        return new Measures(values.clone());
    }

    public int size() {
        return values.length;
    }

    public DoubleStream stream() {
        return Arrays.stream(values);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Measures measures && Arrays.equals(values, measures.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}

package weir.advisor;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Topology;

/**
 * What each link is predicted to be offered, over its rate, by link number. NaN is unknown.
 *
 * @param before null where the tables in force have no score
 */
public record LinkLoads(@Nullable List<Float> before, List<Float> after) {
    /** Above this load a link counts as overloaded. A flow that just fills its link is estimated a little off. */
    public static final double OVERLOADED = 1.1;

    public static int overloaded(double[] loads) {
        return (int) Arrays.stream(loads).filter(load -> load > OVERLOADED).count();
    }

    /** How many links between switches are overloaded, or null if the load of none is known. */
    public static @Nullable Integer overloaded(Topology topology, @Nullable List<Float> loads) {
        if (loads == null) {
            return null;
        }
        double[] trunks = IntStream.range(0, loads.size())
                .filter(topology::isTrunk)
                .mapToDouble(loads::get)
                .toArray();
        return trunks.length > 0 && Arrays.stream(trunks).allMatch(Double::isNaN) ? null : overloaded(trunks);
    }
}

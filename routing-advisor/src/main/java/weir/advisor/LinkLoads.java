package weir.advisor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each link is predicted to be offered, over its rate, by link number. NaN is unknown.
 *
 * @param before null where the tables in force have no score
 */
public record LinkLoads(@Nullable List<Float> before, List<Float> after) {}

package weir.monitor.advice;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.fabric.routing.GuardState;

/**
 * What the guard beside one subnet manager last said.
 *
 * @param name its host's
 * @param advice the number of the approved advice that it is working on
 */
public record GuardReport(String name, @Nullable Long advice, GuardState state, String detail, Instant at) {}

package weir.guard;

import org.jspecify.annotations.Nullable;
import weir.fabric.routing.GuardState;

/**
 * What a guard has to say.
 *
 * @param advice the server's number for the tables that this is about
 */
public record GuardStatus(@Nullable Long advice, GuardState state, String detail) {}

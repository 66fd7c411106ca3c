package weir.guard;

import org.jspecify.annotations.Nullable;
import weir.fabric.routing.ForwardingTables;

/**
 * Tables that an operator wants in force.
 *
 * @param number of the advice on a server, which checked them against the cables of its time; null for a file
 */
public record AdvisedTables(@Nullable Long number, ForwardingTables tables) {}

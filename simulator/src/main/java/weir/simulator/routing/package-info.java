/**
 * Routings for the flit-level model. Each network supplies its minimal {@code MinimalPaths}; the minimal, Valiant and adaptive
 * routings are written once on top of those. The tests prove each free of
 * deadlock by its channel dependence graph.
 */
@NullMarked
package weir.simulator.routing;

import org.jspecify.annotations.NullMarked;

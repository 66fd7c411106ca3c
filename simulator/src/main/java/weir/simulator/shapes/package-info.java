/** The networks of the flit-level model, each with the coordinates that its routings need. */
@NullMarked
package weir.simulator.shapes;

import org.jspecify.annotations.NullMarked;

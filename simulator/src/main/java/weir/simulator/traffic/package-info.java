/** Who sends to whom in the flit-level model, at a steady rate. */
@NullMarked
package weir.simulator.traffic;

import org.jspecify.annotations.NullMarked;

/** Runs of the flit-level model under steady load, and the statistics that say how far to trust them. */
@NullMarked
package weir.simulator.experiment;

import org.jspecify.annotations.NullMarked;

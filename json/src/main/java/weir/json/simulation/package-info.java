/** The JSON of simulations: requests, progress and results. */
@NullMarked
package weir.json.simulation;

import org.jspecify.annotations.NullMarked;

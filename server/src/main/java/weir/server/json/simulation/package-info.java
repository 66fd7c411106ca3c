/** The JSON of simulations: requests, progress and results. */
@NullMarked
package weir.server.json.simulation;

import org.jspecify.annotations.NullMarked;

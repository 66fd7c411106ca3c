/** The commands that run the simulator. */
@NullMarked
package weir.cli.simulation;

import org.jspecify.annotations.NullMarked;

/** Simulations and UGAL advice as background work of the server, within limits that keep monitoring alive. */
@NullMarked
package weir.monitor.simulation;

import org.jspecify.annotations.NullMarked;

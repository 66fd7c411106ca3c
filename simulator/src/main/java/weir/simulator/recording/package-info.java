/** A flit-level run as a monitor would see it: a topology, tables and sweeps of port counters. */
@NullMarked
package weir.simulator.recording;

import org.jspecify.annotations.NullMarked;

/** Answers for the past from stored sweeps, and makes the rollups and totals that keep long periods quick. */
@NullMarked
package weir.monitor.history;

import org.jspecify.annotations.NullMarked;

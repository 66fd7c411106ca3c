/** Plays hours of a fabric through the live analysis with driven time, and counts the alerts. */
@NullMarked
package weir.benchmarks.alerts;

import org.jspecify.annotations.NullMarked;

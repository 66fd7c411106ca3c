/** Recordings whose truth is known, and how near Weir's answers come to it. */
@NullMarked
package weir.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;

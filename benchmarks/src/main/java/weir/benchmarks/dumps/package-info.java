/** Input files for the benchmarks, in other programs' formats. */
@NullMarked
package weir.benchmarks.dumps;

import org.jspecify.annotations.NullMarked;

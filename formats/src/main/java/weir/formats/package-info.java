/** Reads what operators have on disk or paste from a terminal. {@code dump.Dumps} is the way in. */
@NullMarked
package weir.formats;

import org.jspecify.annotations.NullMarked;

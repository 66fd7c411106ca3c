/** Answers every failure with a problem document. */
@NullMarked
package weir.server.problems;

import org.jspecify.annotations.NullMarked;

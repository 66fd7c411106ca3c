/** The commands that make and check advice. */
@NullMarked
package weir.cli.advice;

import org.jspecify.annotations.NullMarked;

/** The options and files that say what a fabric is, which many commands share. */
@NullMarked
package weir.cli.input;

import org.jspecify.annotations.NullMarked;

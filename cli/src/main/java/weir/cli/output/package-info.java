/** What every command writes with: the terminal, progress, the log and files. */
@NullMarked
package weir.cli.output;

import org.jspecify.annotations.NullMarked;

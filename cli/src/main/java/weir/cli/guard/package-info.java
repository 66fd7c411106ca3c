/** {@code weir guard} and its subcommands. */
@NullMarked
package weir.cli.guard;

import org.jspecify.annotations.NullMarked;

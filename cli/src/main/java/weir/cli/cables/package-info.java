/** The commands that show and mark the cables of a running Weir. */
@NullMarked
package weir.cli.cables;

import org.jspecify.annotations.NullMarked;

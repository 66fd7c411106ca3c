/** The commands that carry recordings to and from a running Weir, over its HTTP API. */
@NullMarked
package weir.cli.replay;

import org.jspecify.annotations.NullMarked;

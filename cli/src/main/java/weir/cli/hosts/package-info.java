/** The commands that keep jobs off bad hosts. */
@NullMarked
package weir.cli.hosts;

import org.jspecify.annotations.NullMarked;

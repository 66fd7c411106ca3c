/** The commands that read files and say what is in them. */
@NullMarked
package weir.cli.analysis;

import org.jspecify.annotations.NullMarked;

/** The commands that sum up a running Weir's fabrics. */
@NullMarked
package weir.cli.site;

import org.jspecify.annotations.NullMarked;

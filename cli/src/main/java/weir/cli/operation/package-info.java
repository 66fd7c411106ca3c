/** The commands that run Weir at a site, and look after it. */
@NullMarked
package weir.cli.operation;

import org.jspecify.annotations.NullMarked;

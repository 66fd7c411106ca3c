/** Starts and stops the parts of a running Weir. */
@NullMarked
package weir.monitor.serve;

import org.jspecify.annotations.NullMarked;

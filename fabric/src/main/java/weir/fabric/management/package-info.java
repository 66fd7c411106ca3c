/** The subnet managers, and the routing engine of their master. */
@NullMarked
package weir.fabric.management;

import org.jspecify.annotations.NullMarked;

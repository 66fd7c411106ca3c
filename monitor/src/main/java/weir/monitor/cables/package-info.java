/** The records of every fabric's cables, in memory and in the store. */
@NullMarked
package weir.monitor.cables;

import org.jspecify.annotations.NullMarked;

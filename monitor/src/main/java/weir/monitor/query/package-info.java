/** The one way to ask about a fabric, now or in the past. */
@NullMarked
package weir.monitor.query;

import org.jspecify.annotations.NullMarked;

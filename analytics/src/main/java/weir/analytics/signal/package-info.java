/** Signs that a cable will fail: its signal against its module's alarms, its siblings and its own past. */
@NullMarked
package weir.analytics.signal;

import org.jspecify.annotations.NullMarked;

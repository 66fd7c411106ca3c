/** Two runs, or two periods, side by side. */
@NullMarked
package weir.analytics.comparison;

import org.jspecify.annotations.NullMarked;

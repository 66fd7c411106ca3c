/** Which hosts should take no job, and when they may again. {@link weir.analytics.hosts.DrainList} is the one rule. */
@NullMarked
package weir.analytics.hosts;

import org.jspecify.annotations.NullMarked;

/** Whether a host should take jobs, over all the fabrics that have it. */
@NullMarked
package weir.monitor.hosts;

import org.jspecify.annotations.NullMarked;

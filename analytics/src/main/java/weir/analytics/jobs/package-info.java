/** Which adapters each job has. */
@NullMarked
package weir.analytics.jobs;

import org.jspecify.annotations.NullMarked;

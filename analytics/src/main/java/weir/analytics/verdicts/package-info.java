/** Whether the network slows each job, and through what. */
@NullMarked
package weir.analytics.verdicts;

import org.jspecify.annotations.NullMarked;

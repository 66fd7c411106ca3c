/** What the network has cost each run of a job, as entries that add up. */
@NullMarked
package weir.analytics.accounts;

import org.jspecify.annotations.NullMarked;

/** Keeps an account for each run of a job, and answers from it. */
@NullMarked
package weir.monitor.accounts;

import org.jspecify.annotations.NullMarked;

/** What a period cost, and what was done in it. It rests only on records that outlive the sweeps. */
@NullMarked
package weir.monitor.report;

import org.jspecify.annotations.NullMarked;

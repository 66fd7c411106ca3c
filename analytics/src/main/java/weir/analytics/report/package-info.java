/** One report on a fabric and a period, whether its sweeps are live, stored or from files. */
@NullMarked
package weir.analytics.report;

import org.jspecify.annotations.NullMarked;

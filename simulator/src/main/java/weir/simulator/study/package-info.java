/** TPR's published evaluation, run again and judged claim by claim, and the search for the bounds that it omits. */
@NullMarked
package weir.simulator.study;

import org.jspecify.annotations.NullMarked;

/** Splits a change of tables into stages, so that no mix of one stage and the next can hurt the fabric. */
@NullMarked
package weir.advisor.stages;

import org.jspecify.annotations.NullMarked;

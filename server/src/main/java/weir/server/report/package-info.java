/** The report on a period as one page of HTML. */
@NullMarked
package weir.server.report;

import org.jspecify.annotations.NullMarked;

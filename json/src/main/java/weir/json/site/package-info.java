/** Summaries of a whole site: its status now, and the report on a period. */
@NullMarked
package weir.json.site;

import org.jspecify.annotations.NullMarked;

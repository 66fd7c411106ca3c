/** Advice on forwarding tables: from a request to checked tables, with the predicted gain and the steps to load them. */
@NullMarked
package weir.advisor.routes;

import org.jspecify.annotations.NullMarked;

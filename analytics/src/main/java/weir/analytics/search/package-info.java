/** Finds a thing of the fabric by whatever an operator has at hand. */
@NullMarked
package weir.analytics.search;

import org.jspecify.annotations.NullMarked;

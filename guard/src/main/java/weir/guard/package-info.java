/** Keeps forwarding tables right, beside OpenSM. The only part of Weir that changes anything; start at {@code Guard}. */
@NullMarked
package weir.guard;

import org.jspecify.annotations.NullMarked;

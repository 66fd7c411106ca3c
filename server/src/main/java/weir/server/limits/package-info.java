/** How large a request may be, how long it may take and how many may run at once. See docs/limits.md. */
@NullMarked
package weir.server.limits;

import org.jspecify.annotations.NullMarked;

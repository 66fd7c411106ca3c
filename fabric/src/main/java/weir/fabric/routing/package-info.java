/** Where traffic goes: forwarding tables, and the {@link weir.fabric.routing.Forwarding} that follows from them. */
@NullMarked
package weir.fabric.routing;

import org.jspecify.annotations.NullMarked;

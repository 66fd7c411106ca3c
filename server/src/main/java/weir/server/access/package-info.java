/** Where Weir listens, and whom it lets in. */
@NullMarked
package weir.server.access;

import org.jspecify.annotations.NullMarked;

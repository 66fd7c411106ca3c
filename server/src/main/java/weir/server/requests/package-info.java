/** Reads parameters and bodies by what each resource method declares, and refuses all else. */
@NullMarked
package weir.server.requests;

import org.jspecify.annotations.NullMarked;

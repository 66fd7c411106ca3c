/** Runs the machine's PostgreSQL in Weir's data folder, for a site that names no database of its own. */
@NullMarked
package weir.store.embedded;

import org.jspecify.annotations.NullMarked;

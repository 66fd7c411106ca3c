/** The host that Weir runs on: its name, its accounts, and who owns its sockets. */
@NullMarked
package weir.ingest.host;

import org.jspecify.annotations.NullMarked;

/** Asking the subnet managers who is master, and reading what a local OpenSM says of its routing. */
@NullMarked
package weir.ingest.managers;

import org.jspecify.annotations.NullMarked;

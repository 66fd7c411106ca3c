/** Sources that add to another what the operator knows and it does not. */
@NullMarked
package weir.ingest.amended;

import org.jspecify.annotations.NullMarked;

/** The records of cables, as JSON and as the technician's list. */
@NullMarked
package weir.json.cables;

import org.jspecify.annotations.NullMarked;

/** What other simulators write: edge lists and port statistics. */
@NullMarked
package weir.formats.runs;

import org.jspecify.annotations.NullMarked;

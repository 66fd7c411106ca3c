/** The JSON of what a fabric is made of: nodes, cables, links with their figures, paths and hosts. */
@NullMarked
package weir.json.topology;

import org.jspecify.annotations.NullMarked;

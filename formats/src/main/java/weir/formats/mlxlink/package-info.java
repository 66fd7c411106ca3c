/** The JSON of NVIDIA's mlxlink, and of its open twin mstlink. */
@NullMarked
package weir.formats.mlxlink;

import org.jspecify.annotations.NullMarked;

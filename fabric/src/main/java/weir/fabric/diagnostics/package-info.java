/** What UFM, ibdiagnet and mlxlink know of a port's signal and cable, beyond its counters. */
@NullMarked
package weir.fabric.diagnostics;

import org.jspecify.annotations.NullMarked;

/** Follows each fabric as its sweeps arrive, and keeps its latest frame and diagnosis. */
@NullMarked
package weir.monitor.live;

import org.jspecify.annotations.NullMarked;

/** Which stage between the fabric and the page is behind, by how much, and what to do about it. */
@NullMarked
package weir.monitor.pipeline;

import org.jspecify.annotations.NullMarked;

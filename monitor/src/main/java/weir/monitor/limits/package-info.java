/** Keeps what people ask for from taking the time, memory and connections that monitoring needs. */
@NullMarked
package weir.monitor.limits;

import org.jspecify.annotations.NullMarked;

/** The JSON of what the counters tell: bottlenecks, faults, demand, capacity and history. */
@NullMarked
package weir.json.analysis;

import org.jspecify.annotations.NullMarked;

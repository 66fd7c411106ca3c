/** Messages on the flit-level model: sends and RDMA, the collectives of training jobs, and message traces. */
@NullMarked
package weir.simulator.messages;

import org.jspecify.annotations.NullMarked;

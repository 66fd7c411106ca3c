/**
 * The cycle-accurate model: input-queued routers with virtual channels, here called lanes. It knows no topology,
 * routing or traffic of its own, and runs any {@link weir.simulator.flit.Network}, {@link weir.simulator.flit.Routing}
 * and {@link weir.simulator.flit.PacketSource}.
 */
@NullMarked
package weir.simulator.flit;

import org.jspecify.annotations.NullMarked;

package weir.simulator.demo;

import java.util.List;
import weir.fabric.PortId;

/**
 * One thing that the demo's script breaks, to hold Weir's alerts against.
 *
 * @param kind of a finding that it must give
 * @param ports one end of each cable at which it may show; none if it concerns the whole fabric
 */
public record ScriptedTrouble(String kind, List<PortId> ports) {}

package weir.advisor.routes;

import java.util.List;
import weir.analytics.frame.Frame;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * What is known of a statically routed fabric. The advice rests on the demand if there is one, else on the frames,
 * else on the roles alone.
 *
 * @param inForce empty if there are none, or they are not known
 * @param frames oldest first, each with the tables and jobs of its time
 * @param maxChanges the most entries of the tables in force that may change
 */
public record RouteRequest(
        Topology topology,
        Roles roles,
        HostRule hostRule,
        ForwardingTables inForce,
        Demand demand,
        List<Frame> frames,
        int maxChanges) {}

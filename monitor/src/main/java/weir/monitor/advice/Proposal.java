package weir.monitor.advice;

import weir.advisor.routes.RouteAdvice;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * What a run gave, with the fabric that it was for.
 *
 * @param previous the tables then in force; empty if they were not known
 */
public record Proposal(RouteAdvice advice, Topology topology, ForwardingTables previous) {}

package weir.monitor.advice;

import weir.advisor.routes.RouteAdvice;
import weir.fabric.topology.Topology;

/** What a run gave, with the fabric that it was for. */
public record Proposal(RouteAdvice advice, Topology topology) {}

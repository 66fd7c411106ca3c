package weir.analytics.demand;

import weir.analytics.frame.Window;
import weir.fabric.routing.Forwarding;

/** A window, and the routes that its traffic took. */
public record Evidence(Window window, Forwarding routes) {}

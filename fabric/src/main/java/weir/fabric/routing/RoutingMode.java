package weir.fabric.routing;

/** How switches choose a port, which a table dump does not tell. {@link Forwarding#of} gives each mode its meaning. */
public enum RoutingMode {
    STATIC,
    ADAPTIVE,
    /** Each flow is hashed onto one of the equal paths. */
    ECMP,
    UNKNOWN
}

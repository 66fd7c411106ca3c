package weir.fabric.sweep;

import weir.fabric.routing.ForwardingTables;

/** Puts forwarding tables in force in a simulated fabric. No source that reads hardware has one. */
public interface TableLoader {
    /**
     * Any thread may call it. The source's next sweep reports the tables.
     *
     * @param tables empty for the fabric's own routes
     * @throws IllegalArgumentException if they do not fit the fabric; the old tables then stay
     */
    void load(ForwardingTables tables);
}

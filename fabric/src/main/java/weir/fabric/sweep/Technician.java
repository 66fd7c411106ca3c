package weir.fabric.sweep;

import weir.fabric.PortId;

/** Mends cables in a simulated fabric. No source that reads hardware has one. */
public interface Technician {
    /** Ends the errors and downs of the cable at a port, if it has any. Any thread may call it, any number of times. */
    void mend(PortId port);
}

package weir.simulator.flit;

import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;

/** Recycles flits, the most recently used first, so that a run allocates nothing once the network has filled. */
final class FlitPool {
    /** A flit and its place in a calendar, with as much again left for everything else. */
    private static final int HEAP_BYTES_PER_FLIT = 112;

    private final long limit = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_FLIT;
    private @Nullable Flit free;
    private long inUse;

    Flit take() {
        inUse++;
        Flit flit = free;
        if (flit != null) {
            free = flit.next;
            flit.next = null;
            return flit;
        }
        if (inUse > limit) {
            throw new SimulationException("the buffers filled with more than " + limit
                    + " flits, which is all that the memory holds: use smaller buffers, a lower load or a larger heap");
        }
        return new Flit();
    }

    void give(Flit flit) {
        inUse--;
        flit.next = free;
        free = flit;
    }

    long inUse() {
        return inUse;
    }
}

package weir.simulator.flit;

import java.util.Arrays;

/**
 * TPR's DestC and Port_thr, exact over a sliding window: each packet is added as it is routed and taken off h cycles
 * later. They count flits, so that an impact is a share of a link's rate whatever the length of a packet.
 */
final class ImpactCounts {
    /** There is a counter for each pair of routers. */
    static final int MAX_ROUTERS = 4096;

    private final int routers;
    private final int trunks;
    private final int[] inWindow;
    private final long[] total;

    /** For each cycle of the window, its packets: the counter in the high half and the flits in the low half. */
    private final long[][] log;

    private final int[] logged;
    private int slot;
    private long cycle;

    ImpactCounts(Network network, int window, boolean keepTotals) {
        routers = network.routers();
        trunks = network.trunks();
        inWindow = new int[trunks + routers * routers];
        total = new long[keepTotals ? inWindow.length : 0];
        log = new long[window][16];
        logged = new int[window];
    }

    /** Forgets what has grown older than the window. */
    void advance(long now) {
        for (long lapsed = Math.min(now - cycle, log.length); lapsed > 0; lapsed--) {
            slot = (slot + 1) % log.length;
            for (int i = 0; i < logged[slot]; i++) {
                inWindow[(int) (log[slot][i] >>> Integer.SIZE)] -= (int) log[slot][i];
            }
            logged[slot] = 0;
        }
        cycle = now;
    }

    void entered(int router, int destinationRouter, int flits) {
        count(pair(router, destinationRouter), flits);
    }

    void passed(int trunk, int flits) {
        count(trunk, flits);
    }

    double local(int router, int destinationRouter) {
        return (double) inWindow[pair(router, destinationRouter)] / log.length;
    }

    double global(int trunk) {
        return (double) inWindow[trunk] / log.length;
    }

    long totalEntered(int router, int destinationRouter) {
        return total[pair(router, destinationRouter)];
    }

    long totalPassed(int trunk) {
        return total[trunk];
    }

    private int pair(int router, int destinationRouter) {
        return trunks + router * routers + destinationRouter;
    }

    private void count(int counter, int flits) {
        inWindow[counter] += flits;
        if (total.length > 0) {
            total[counter] += flits;
        }
        if (logged[slot] == log[slot].length) {
            log[slot] = Arrays.copyOf(log[slot], 2 * logged[slot]);
        }
        log[slot][logged[slot]++] = (long) counter << Integer.SIZE | flits;
    }
}

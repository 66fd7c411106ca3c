package weir.formats.runs;

import weir.fabric.topology.LinkRate;

/** One line of an edge list. A port is {@link #NO_PORT} if the list has none. */
record Edge(int line, String a, int aPort, String b, int bPort, LinkRate rate) {
    static final int NO_PORT = -1;

    boolean hasPorts() {
        return aPort != NO_PORT;
    }

    Edge between(int from, int to) {
        return new Edge(line, a, from, b, to, rate);
    }

    Edge orAt(LinkRate fallback) {
        return rate.isKnown() ? this : new Edge(line, a, aPort, b, bPort, fallback);
    }
}

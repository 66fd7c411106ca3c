package weir.analytics.frame;

import java.util.List;
import weir.fabric.Nanos;

/**
 * What some ports counted in a minute or an hour, in the counters' own units.
 *
 * @param cells six columns with a row for each port: the data counter's rise, the seconds that it covers and its
 *     highest rise a second in any frame, then the same of the wait counter. Seconds below zero name a gap.
 */
@SuppressWarnings("ArrayRecordComponent")
public record RolledBlock(RolledPorts ports, float[] cells) {
    /** The first column of each counter. */
    static final int SENT = 0;

    static final int WAITED = 3;

    /** Stored as -1, -2 and so on, so the order never changes. */
    private static final List<Gap> GAPS =
            List.of(Gap.MISSED, Gap.CLEARED, Gap.STUCK, Gap.UNSUPPORTED, Gap.IMPLAUSIBLE, Gap.UNKNOWN_RATE);

    static RolledBlock empty(RolledPorts ports) {
        return new RolledBlock(ports, new float[6 * ports.size()]);
    }

    /** How fast a counter with this unit rises on a link that does nothing else. */
    static double fullCountsPerSecond(double gbps, int bytesPerCount) {
        return gbps * Nanos.PER_SECOND / (Byte.SIZE * (double) bytesPerCount);
    }

    boolean isKnown(int counter, int row) {
        return seconds(counter, row) > 0;
    }

    double rise(int counter, int row) {
        return cells[at(counter, row)];
    }

    double seconds(int counter, int row) {
        return cells[at(counter + 1, row)];
    }

    double peakPerSecond(int counter, int row) {
        return cells[at(counter + 2, row)];
    }

    Gap gap(int counter, int row) {
        return GAPS.get((int) -seconds(counter, row) - 1);
    }

    void set(int counter, int row, double rise, double seconds, double peakPerSecond) {
        cells[at(counter, row)] = (float) rise;
        cells[at(counter + 1, row)] = (float) seconds;
        cells[at(counter + 2, row)] = (float) peakPerSecond;
    }

    void setGap(int counter, int row, Gap gap) {
        set(counter, row, 0, -1 - GAPS.indexOf(gap), 0);
    }

    private int at(int column, int row) {
        return column * ports.size() + row;
    }
}

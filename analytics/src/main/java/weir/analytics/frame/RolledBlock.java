package weir.analytics.frame;

import java.util.List;
import weir.fabric.Nanos;

/**
 * What some ports counted in a minute or an hour, in the counters' own units.
 *
 * @param cells six columns with a row for each port: the data counter's rise, the seconds that it covers and its
 *     highest rise a second in any frame, then the same of the wait counter. Seconds below zero name a gap. Five more
 *     follow for each of the {@link Marks}, up to the last that the fabric has: the count, its seconds, its highest
 *     share in any frame, the packets that it is a share of, and 1 if it is an estimate.
 */
@SuppressWarnings("ArrayRecordComponent")
public record RolledBlock(RolledPorts ports, float[] cells) {
    /** The first column of each counter. */
    static final int SENT = 0;

    static final int WAITED = 3;

    private static final int FIRST_MARKS = 6;
    private static final int MARK_COLUMNS = 5;

    /** Stored as -1, -2 and so on, so the order never changes. */
    private static final List<Gap> GAPS =
            List.of(Gap.MISSED, Gap.CLEARED, Gap.STUCK, Gap.UNSUPPORTED, Gap.IMPLAUSIBLE, Gap.UNKNOWN_RATE);

    static RolledBlock empty(RolledPorts ports, int markFigures) {
        return new RolledBlock(ports, new float[marks(markFigures) * ports.size()]);
    }

    /** The first column of a figure, by its place in {@link Marks#all}. */
    static int marks(int figure) {
        return FIRST_MARKS + MARK_COLUMNS * figure;
    }

    boolean hasMarks(int figure) {
        return cells.length > marks(figure) * ports.size();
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

    double peak(int counter, int row) {
        return cells[at(counter + 2, row)];
    }

    double packets(int figure, int row) {
        return cells[at(marks(figure) + 3, row)];
    }

    boolean isEstimated(int figure, int row) {
        return cells[at(marks(figure) + 4, row)] > 0;
    }

    void setPackets(int figure, int row, double packets, boolean estimated) {
        cells[at(marks(figure) + 3, row)] = (float) packets;
        cells[at(marks(figure) + 4, row)] = estimated ? 1 : 0;
    }

    Gap gap(int counter, int row) {
        return GAPS.get((int) -seconds(counter, row) - 1);
    }

    void set(int counter, int row, double rise, double seconds, double peak) {
        cells[at(counter, row)] = (float) rise;
        cells[at(counter + 1, row)] = (float) seconds;
        cells[at(counter + 2, row)] = (float) peak;
    }

    void setGap(int counter, int row, Gap gap) {
        set(counter, row, 0, -1 - GAPS.indexOf(gap), 0);
    }

    private int at(int column, int row) {
        return column * ports.size() + row;
    }
}

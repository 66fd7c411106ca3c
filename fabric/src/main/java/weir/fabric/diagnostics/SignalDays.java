package weir.fabric.diagnostics;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A port's first reading of each day, for five weeks. Days are those of UTC, counted from 1970. A value takes one byte:
 * a tenth of a power of ten for an error rate, a tenth of a decibel from -17 to 8.4 dBm, or a whole degree or symbol.
 */
public final class SignalDays {

    public static final int KEPT = 35;

    /** The gauges that are followed. Their order is stored. */
    public static final List<Gauge> GAUGES = List.of(
            Gauge.RAW_BER,
            Gauge.EFFECTIVE_BER,
            Gauge.FEC_TAIL,
            Gauge.RX_POWER_DBM,
            Gauge.TX_POWER_DBM,
            Gauge.TEMPERATURE_CELSIUS);

    public static final SignalDays NONE = new SignalDays(0, new byte[0]);

    private static final long DAY_NANOS = Duration.ofDays(1).toNanos();
    private static final int WIDTH = GAUGES.size();
    private static final int UNKNOWN = 0;
    private static final int HIGHEST = 255;
    private static final int ZERO_DBM = 171;
    private static final int ZERO_CELSIUS = 64;

    private final int firstDay;
    private final byte[] cells;

    private SignalDays(int firstDay, byte[] cells) {
        this.firstDay = firstDay;
        this.cells = cells;
    }

    /** From {@link #firstDay} and {@link #bytes}. */
    public static SignalDays of(int firstDay, byte[] bytes) {
        if (bytes.length % WIDTH != 0
                || bytes.length > KEPT * WIDTH
                || firstDay < 0
                || firstDay > dayOf(Long.MAX_VALUE)) {
            throw new IllegalArgumentException("a port's past readings are damaged");
        }
        return bytes.length == 0 ? NONE : new SignalDays(firstDay, bytes.clone());
    }

    public static SignalDays of(long nanos, Map<Gauge, Double> gauges) {
        byte[] cells = new byte[WIDTH];
        for (int at = 0; at < WIDTH; at++) {
            Double value = gauges.get(GAUGES.get(at));
            cells[at] = (byte) (value == null ? UNKNOWN : pack(GAUGES.get(at), value));
        }
        return nanos <= 0 || Arrays.equals(cells, new byte[WIDTH]) ? NONE : new SignalDays(dayOf(nanos), cells);
    }

    public static int dayOf(long nanos) {
        return (int) (nanos / DAY_NANOS);
    }

    /** These, and the others' values where these have none. It is this object if they add nothing. */
    public SignalDays or(SignalDays others) {
        if (isEmpty() || others.isEmpty()) {
            return isEmpty() ? others : this;
        }
        int end = Math.max(endDay(), others.endDay());
        int first = Math.max(end - KEPT, Math.min(firstDay, others.firstDay));
        byte[] joined = new byte[(end - first) * WIDTH];
        for (int at = 0; at < joined.length; at++) {
            int own = cell(first + at / WIDTH, at % WIDTH);
            joined[at] = (byte) (own != UNKNOWN ? own : others.cell(first + at / WIDTH, at % WIDTH));
        }
        return first == firstDay && Arrays.equals(joined, cells) ? this : new SignalDays(first, joined);
    }

    /** NaN if the day has no such reading. */
    public double value(int day, Gauge gauge) {
        int column = GAUGES.indexOf(gauge);
        int cell = column < 0 ? UNKNOWN : cell(day, column);
        return cell == UNKNOWN ? Double.NaN : unpack(gauge, cell);
    }

    /** The days that have a reading of a gauge, oldest first. */
    public IntStream daysWith(Gauge gauge) {
        int column = GAUGES.indexOf(gauge);
        return IntStream.range(firstDay, endDay()).filter(day -> column >= 0 && cell(day, column) != UNKNOWN);
    }

    public boolean isEmpty() {
        return cells.length == 0;
    }

    public int firstDay() {
        return firstDay;
    }

    public byte[] bytes() {
        return cells.clone();
    }

    private int endDay() {
        return firstDay + cells.length / WIDTH;
    }

    private int cell(int day, int column) {
        return day < firstDay || day >= endDay()
                ? UNKNOWN
                : Byte.toUnsignedInt(cells[(day - firstDay) * WIDTH + column]);
    }

    private static int pack(Gauge gauge, double value) {
        double cell = switch (gauge) {
            case RAW_BER, EFFECTIVE_BER -> -10 * Math.log10(value);
            case RX_POWER_DBM, TX_POWER_DBM -> 10 * value + ZERO_DBM;
            case TEMPERATURE_CELSIUS -> value + ZERO_CELSIUS;
            default -> value + 1;
        };
        return (int) Math.max(1, Math.min(HIGHEST, Math.round(cell)));
    }

    private static double unpack(Gauge gauge, int cell) {
        return switch (gauge) {
            case RAW_BER, EFFECTIVE_BER -> cell == HIGHEST ? 0 : Math.pow(10, -cell / 10.0);
            case RX_POWER_DBM, TX_POWER_DBM -> (cell - ZERO_DBM) / 10.0;
            case TEMPERATURE_CELSIUS -> cell - ZERO_CELSIUS;
            default -> cell - 1;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SignalDays days && firstDay == days.firstDay && Arrays.equals(cells, days.cells);
    }

    @Override
    public int hashCode() {
        return 31 * firstDay + Arrays.hashCode(cells);
    }

    @Override
    public String toString() {
        return "days " + firstDay + " until " + endDay();
    }
}

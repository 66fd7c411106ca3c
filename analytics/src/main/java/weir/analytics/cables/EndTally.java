package weir.analytics.cables;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;

/**
 * What a {@link RepairCheck} remembers of one end. It is stored with the check, so that the counters bridge any restart.
 *
 * @param values the last of each register, by its code
 * @param readNanos when its error counters were last read
 * @param loadedAtRead the check's time under load by then
 * @param provenSeconds the time under load that lay between two such readings
 * @param clearedNanos when its counters last fell, as they do when its node restarts
 */
public record EndTally(
        Map<Integer, Long> values, long readNanos, double loadedAtRead, double provenSeconds, long clearedNanos) {

    static final EndTally NONE = new EndTally(Map.of(), 0, 0, 0, 0);

    private static final List<Counter> ERRORS = List.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS);
    private static final List<Register> REGISTERS = Stream.concat(
                    Stream.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.LINK_DOWNED)
                            .flatMap(EndTally::registers),
                    Stream.of(Counter.XMIT_DATA.extended()))
            .toList();

    /** What a check takes from one row of a sweep. */
    static Map<Integer, Long> valuesOf(Readings readings, int row) {
        Map<Integer, Long> values = new TreeMap<>();
        REGISTERS.stream()
                .filter(register -> readings.has(row, register))
                .forEach(register -> values.put(register.code(), readings.value(row, register)));
        return values;
    }

    EndTally next(Map<Integer, Long> read, long nanos, double loadedSeconds) {
        Map<Integer, Long> all = new TreeMap<>(values);
        all.putAll(read);
        boolean cleared = REGISTERS.stream().anyMatch(register -> change(register, read) < 0);
        EndTally noted = new EndTally(all, readNanos, loadedAtRead, provenSeconds, cleared ? nanos : clearedNanos);
        if (!hasErrorCounter(read)) {
            return noted;
        }
        boolean proves = hasErrorCounter(values) && !cleared && !noted.isStuck();
        double proven = provenSeconds + (proves ? loadedSeconds - loadedAtRead : 0);
        return new EndTally(all, nanos, loadedSeconds, proven, noted.clearedNanos);
    }

    /** A damaged packet is most often a symbol error too, so the larger rise counts. */
    long errorsUpTo(Map<Integer, Long> read) {
        return Math.max(rise(Counter.SYMBOL_ERRORS, read), rise(Counter.RCV_ERRORS, read));
    }

    boolean wentDownBefore(Map<Integer, Long> read) {
        return rise(Counter.LINK_DOWNED, read) > 0;
    }

    /** Whether some counter can show nothing new, since each of its registers stands at its maximum. */
    boolean isStuck() {
        return Stream.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.LINK_DOWNED)
                .map(counter -> registers(counter)
                        .filter(register -> values.containsKey(register.code()))
                        .map(register -> register.isStuck(values.getOrDefault(register.code(), 0L)))
                        .toList())
                .anyMatch(stuck -> stuck.contains(true) && !stuck.contains(false));
    }

    private long rise(Counter counter, Map<Integer, Long> read) {
        return Math.max(0, Math.max(change(counter.basic(), read), change(counter.extended(), read)));
    }

    private long change(Register register, Map<Integer, Long> read) {
        Long before = values.get(register.code());
        Long now = read.get(register.code());
        return before == null || now == null ? 0 : now - before;
    }

    private static boolean hasErrorCounter(Map<Integer, Long> values) {
        return ERRORS.stream().flatMap(EndTally::registers).anyMatch(register -> values.containsKey(register.code()));
    }

    private static Stream<Register> registers(Counter counter) {
        return Stream.of(counter.basic(), counter.extended());
    }
}

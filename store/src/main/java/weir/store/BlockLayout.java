package weir.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

/**
 * What repeats from one block of an anchor to the next. The rest is the block's <em>cells</em>: a table with a row for
 * each port, laid out column by column. Three columns hold the clocks, relative to the first port's so that ports read
 * together have zeros, and then each register has one.
 *
 * @param registers the codes of the registers, in the order of their columns
 * @param present a bit for each register and port, lowest bit first
 */
record BlockLayout(
        Series series,
        String source,
        Provenance provenance,
        long slotLengthNanos,
        long[] guids,
        int[] ports,
        int[] waitBytes,
        int[] registers,
        byte[] present) {
    private static final int CLOCK_COLUMNS = 3;

    /** The blocks that one collector sends for one anchor. It has at most one in a slot. */
    record Series(FabricId fabric, String collector, Guid anchor) {
        static final Comparator<Series> ORDER = Comparator.comparing(Series::fabric)
                .thenComparing(Series::collector)
                .thenComparing(Series::anchor);
    }

    static BlockLayout of(Message.Block block) {
        Readings readings = block.readings();
        int size = readings.size();
        long[] guids = new long[size];
        int[] ports = new int[size];
        int[] waitBytes = new int[size];
        for (int row = 0; row < size; row++) {
            guids[row] = readings.guid(row).value();
            ports[row] = readings.port(row);
            waitBytes[row] = readings.waitBytes(row);
        }
        byte[] present = new byte[(readings.registers().size() * size + 7) / 8];
        int bit = 0;
        for (Register register : readings.registers()) {
            for (int row = 0; row < size; row++, bit++) {
                if (readings.has(row, register)) {
                    present[bit / 8] |= (byte) (1 << (bit % 8));
                }
            }
        }
        Origin origin = block.origin();
        return new BlockLayout(
                new Series(block.fabric(), Sql.storable(origin.collector()), block.anchor()),
                Sql.storable(origin.source()),
                origin.provenance(),
                block.slot().lengthNanos(),
                guids,
                ports,
                waitBytes,
                readings.registers().stream().mapToInt(Register::code).toArray(),
                present);
    }

    /** The time that the clock columns are relative to. */
    static ReadTime firstTime(Readings readings) {
        return readings.size() == 0 ? ReadTime.wall(0) : readings.time(0);
    }

    /** The cells of some readings, with zero where a register is absent. Sums wrap, and so undo each other exactly. */
    static long[] cells(Readings readings) {
        int size = readings.size();
        ReadTime first = firstTime(readings);
        long[] cells = new long[(CLOCK_COLUMNS + readings.registers().size()) * size];
        for (int row = 0; row < size; row++) {
            ReadTime time = readings.time(row);
            cells[row] = time.wallNanos() - first.wallNanos();
            cells[size + row] = time.monotonicNanos() - first.monotonicNanos() - cells[row];
            cells[2 * size + row] = time.clockEpoch() - first.clockEpoch();
        }
        int cell = CLOCK_COLUMNS * size;
        for (Register register : readings.registers()) {
            for (int row = 0; row < size; row++, cell++) {
                cells[cell] = readings.has(row, register) ? readings.value(row, register) : 0;
            }
        }
        return cells;
    }

    int columns() {
        return CLOCK_COLUMNS + registers.length;
    }

    PortId portId(int row) {
        return new PortId(new Guid(guids[row]), ports[row]);
    }

    int[] allRows() {
        return IntStream.range(0, guids.length).toArray();
    }

    /** Equal for equal layouts, and only for them. */
    Digest digest() {
        byte[] head = String.join(
                        "\0",
                        series.fabric().value(),
                        series.collector(),
                        series.anchor().toString(),
                        source,
                        provenance.name(),
                        Long.toString(slotLengthNanos),
                        Arrays.toString(registers),
                        guids.length + ":")
                .getBytes(StandardCharsets.UTF_8);
        ByteBuffer all = ByteBuffer.allocate(head.length + guids.length * 2 * Long.BYTES + present.length);
        long[] rows = new long[2 * guids.length];
        for (int row = 0; row < guids.length; row++) {
            rows[2 * row] = guids[row];
            rows[2 * row + 1] = ((long) ports[row] << Integer.SIZE) | Integer.toUnsignedLong(waitBytes[row]);
        }
        all.put(head).put(present).asLongBuffer().put(rows);
        return Digest.of(all.array());
    }

    /** The block that these cells came from, with the given rows and counters only. */
    Message.Block block(long slotNanos, ReadTime first, long[] cells, int[] rows, Set<Counter> counters) {
        int size = guids.length;
        Readings.Builder readings = new Readings.Builder(rows.length);
        ReadTime time = first;
        for (int row : rows) {
            long wall = first.wallNanos() + cells[row];
            long monotonic = first.monotonicNanos() + cells[row] + cells[size + row];
            long epoch = first.clockEpoch() + cells[2 * size + row];
            if (wall != time.wallNanos() || monotonic != time.monotonicNanos() || epoch != time.clockEpoch()) {
                time = new ReadTime(wall, monotonic, epoch);
            }
            readings.waitBytes(readings.add(portId(row), time), waitBytes[row]);
        }
        for (int column = 0; column < registers.length; column++) {
            Optional<Register> register = Register.withCode(registers[column]);
            if (register.isEmpty() || !counters.contains(register.get().counter())) {
                continue; // a later Weir's counter, or an unwanted one
            }
            for (int i = 0; i < rows.length; i++) {
                int bit = column * size + rows[i];
                if ((present[bit / 8] & (1 << (bit % 8))) != 0) {
                    readings.set(i, register.get(), cells[CLOCK_COLUMNS * size + bit]);
                }
            }
        }
        return new Message.Block(
                series.fabric(),
                new Origin(series.collector(), source, provenance),
                new Slot(slotNanos, slotLengthNanos),
                series.anchor(),
                readings.build());
    }
}

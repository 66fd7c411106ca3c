package weir.formats.draft;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Register;
import weir.fabric.topology.LinkState;

/**
 * Readings from one file that share a time, and in which no register of a port repeats: a sweep, or a part of one.
 * Values are packed seven bits a byte, since most are 0 and a day of sweeps has many millions.
 */
final class Pass {
    private static final Register[] REGISTERS = IntStream.range(0, Register.CODE_LIMIT)
            .mapToObj(code -> Register.withCode(code).orElse(null))
            .toArray(Register[]::new);

    /** The most that a register's code and its value take. */
    private static final int ENTRY_BYTES = 12;

    final CounterLog log;
    final OptionalLong statedNanos;

    /** Null unless the pass is an {@link ErrorReport}. */
    ErrorReport.@Nullable Summary summary;

    private @Nullable LinkState[] states = new LinkState[4];
    private PortAddress[] addresses = new PortAddress[4];
    private int[] lines = new int[4];
    private int[] ends = new int[4];
    private byte[] packed = new byte[64];
    private int rows;
    private int used;

    Pass(CounterLog log, OptionalLong statedNanos) {
        this.log = log;
        this.statedNanos = statedNanos;
    }

    void add(PortAddress address, int line, PortValues values) {
        if (rows == addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * rows);
            states = Arrays.copyOf(states, 2 * rows);
            lines = Arrays.copyOf(lines, 2 * rows);
            ends = Arrays.copyOf(ends, 2 * rows);
        }
        values.forEach((register, value) -> {
            if (used + ENTRY_BYTES > packed.length) {
                packed = Arrays.copyOf(packed, used + used / 2 + ENTRY_BYTES);
            }
            pack(register.code());
            pack(value);
        });
        addresses[rows] = address;
        states[rows] = values.state;
        lines[rows] = line;
        ends[rows++] = used;
    }

    int rows() {
        return rows;
    }

    PortAddress address(int row) {
        return addresses[row];
    }

    @Nullable
    LinkState state(int row) {
        return states[row];
    }

    int line(int row) {
        return lines[row];
    }

    void forEachValue(int row, ObjLongConsumer<Register> action) {
        Register register = null;
        long number = 0;
        int shift = 0;
        for (int at = row == 0 ? 0 : ends[row - 1]; at < ends[row]; at++) {
            number |= (packed[at] & 0x7FL) << shift;
            shift += 7;
            if (packed[at] >= 0) {
                if (register == null) {
                    register = REGISTERS[(int) number];
                } else {
                    action.accept(register, number);
                    register = null;
                }
                number = 0;
                shift = 0;
            }
        }
    }

    BitSet registers(int row) {
        BitSet codes = new BitSet(Register.CODE_LIMIT);
        forEachValue(row, (register, value) -> codes.set(register.code()));
        return codes;
    }

    private void pack(long number) {
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            packed[used++] = (byte) (rest | 0x80);
        }
        packed[used++] = (byte) rest;
    }
}

package weir.fabric.counters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;

/**
 * Raw counters of some ports: a table with a row for each port and a column for each register. Immutable. Values are
 * unsigned, and a register that was not read is absent, never zero.
 */
public final class Readings {
    public static final Readings EMPTY = new Builder().build();

    private final int size;
    private final long[] guids;
    private final short[] ports;
    private final ReadTime[] times;
    private final int[] waitBytes;
    private final @Nullable Column[] columns;
    private final List<Register> registers;

    /** @param takes whether the builder is done with its columns, so that full ones need no copy */
    private Readings(Builder builder, boolean takes) {
        size = builder.size;
        guids = Arrays.copyOf(builder.guids, size);
        ports = Arrays.copyOf(builder.ports, size);
        times = Arrays.copyOf(builder.times, size);
        waitBytes = Arrays.copyOf(builder.waitBytes, size);
        columns = new Column[Register.CODE_LIMIT];
        List<Register> present = new ArrayList<>();
        for (int code = 0; code < columns.length; code++) {
            Column column = builder.columns[code];
            if (column != null) {
                columns[code] = takes && column.values.length == size
                        ? column
                        : new Column(Arrays.copyOf(column.values, size), (BitSet) column.present.clone());
                present.add(Register.withCode(code).orElseThrow());
            }
        }
        registers = List.copyOf(present);
    }

    /** The rows of all the parts, in their order. */
    public static Readings concat(Collection<Readings> parts) {
        if (parts.size() == 1) {
            return parts.iterator().next();
        }
        Builder all = new Builder(parts.stream().mapToInt(Readings::size).sum());
        parts.forEach(all::append);
        return all.finish();
    }

    /**
     * Joins what several collectors read in one slot. Where they overlap, the first one's reading of a port stands,
     * and gains only those counters of the others that nobody but the port's host can read.
     */
    public static Readings merge(List<Readings> collectors) {
        if (collectors.size() == 1) {
            return collectors.get(0);
        }
        Builder all = new Builder(collectors.stream().mapToInt(Readings::size).sum());
        Map<PortId, Integer> rows = new HashMap<>();
        for (Readings part : collectors) {
            for (int row = 0; row < part.size; row++) {
                Integer first = rows.putIfAbsent(part.portId(row), all.size());
                if (first == null) {
                    all.copy(part, row);
                    continue;
                }
                for (Register register : part.registers) {
                    if (register.counter().kind().isReadByHostOnly() && part.has(row, register)) {
                        all.set(first, register, part.value(row, register));
                    }
                }
            }
        }
        return all.build();
    }

    public int size() {
        return size;
    }

    public Guid guid(int row) {
        return new Guid(guids[row]);
    }

    public int port(int row) {
        return ports[row];
    }

    public PortId portId(int row) {
        return new PortId(guid(row), ports[row]);
    }

    public ReadTime time(int row) {
        return times[row];
    }

    /** How many bytes of link time one count of PortXmitWait stands for, as the port reported it; 0 if it did not. */
    public int waitBytes(int row) {
        return waitBytes[row];
    }

    /** The registers that at least one row has, by rising code. */
    public List<Register> registers() {
        return registers;
    }

    public boolean has(int row, Register register) {
        Column column = columns[register.code()];
        return column != null && column.present.get(row);
    }

    /** @throws IllegalStateException unless the row {@link #has} the register */
    public long value(int row, Register register) {
        Column column = columns[register.code()];
        if (column == null || !column.present.get(row)) {
            throw new IllegalStateException(register + " was not read on " + portId(row));
        }
        return column.values[row];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Readings that
                && Arrays.equals(guids, that.guids)
                && Arrays.equals(ports, that.ports)
                && Arrays.equals(times, that.times)
                && Arrays.equals(waitBytes, that.waitBytes)
                && Arrays.equals(columns, that.columns);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(guids) + Arrays.hashCode(columns);
    }

    @Override
    public String toString() {
        return "Readings[" + size + " ports, " + registers + "]";
    }

    private static final class Column {
        private long[] values;
        private final BitSet present;

        Column(long[] values, BitSet present) {
            this.values = values;
            this.present = present;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Column that && Arrays.equals(values, that.values) && present.equals(that.present);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(values);
        }
    }

    /** Collects rows. Add each port once. Not safe for several threads: give each its own, and {@link #concat}. */
    public static final class Builder {
        private int size;
        private long[] guids;
        private short[] ports;
        private ReadTime[] times;
        private int[] waitBytes;
        private final @Nullable Column[] columns = new Column[Register.CODE_LIMIT];

        public Builder() {
            this(16);
        }

        public Builder(int expectedRows) {
            int capacity = Math.max(1, expectedRows);
            guids = new long[capacity];
            ports = new short[capacity];
            times = new ReadTime[capacity];
            waitBytes = new int[capacity];
        }

        /** Adds a port without any register yet, and returns its row. Ports read together should share one time. */
        public int add(PortId port, ReadTime time) {
            if (size == guids.length) {
                grow();
            }
            guids[size] = port.guid().value();
            ports[size] = (short) port.port();
            times[size] = time;
            return size++;
        }

        public Builder set(int row, Register register, long value) {
            Objects.checkIndex(row, size);
            Column column = column(register);
            column.values[row] = value;
            column.present.set(row);
            return this;
        }

        /** Sets a register on every row so far. */
        public Builder setAll(Register register, IntToLongFunction valueOfRow) {
            if (size > 0) {
                Column column = column(register);
                for (int row = 0; row < size; row++) {
                    column.values[row] = valueOfRow.applyAsLong(row);
                }
                column.present.set(0, size);
            }
            return this;
        }

        private Column column(Register register) {
            Column column = columns[register.code()];
            if (column == null) {
                column = new Column(new long[guids.length], new BitSet(guids.length));
                columns[register.code()] = column;
            }
            return column;
        }

        /** Adds all rows, a column at a time. There must be room. */
        private void append(Readings part) {
            System.arraycopy(part.guids, 0, guids, size, part.size);
            System.arraycopy(part.ports, 0, ports, size, part.size);
            System.arraycopy(part.times, 0, times, size, part.size);
            System.arraycopy(part.waitBytes, 0, waitBytes, size, part.size);
            for (Register register : part.registers) {
                Column from = Objects.requireNonNull(part.columns[register.code()]);
                Column to = column(register);
                System.arraycopy(from.values, 0, to.values, size, part.size);
                for (int row = from.present.nextSetBit(0); row >= 0; ) {
                    int end = from.present.nextClearBit(row);
                    to.present.set(size + row, size + end);
                    row = from.present.nextSetBit(end);
                }
            }
            size += part.size;
        }

        public Builder waitBytes(int row, int bytes) {
            waitBytes[Objects.checkIndex(row, size)] = bytes;
            return this;
        }

        /** Adds a row of other readings as it is, and returns its row here. */
        public int copy(Readings from, int fromRow) {
            int row = add(from.portId(fromRow), from.times[fromRow]);
            waitBytes[row] = from.waitBytes[fromRow];
            for (Register register : from.registers) {
                if (from.has(fromRow, register)) {
                    set(row, register, from.value(fromRow, register));
                }
            }
            return row;
        }

        public int size() {
            return size;
        }

        public Readings build() {
            return new Readings(this, false);
        }

        /** The same, but leaves this builder empty, which saves copying the columns. */
        public Readings finish() {
            Readings readings = new Readings(this, true);
            Arrays.fill(columns, null);
            size = 0;
            return readings;
        }

        private void grow() {
            int capacity = 2 * guids.length;
            guids = Arrays.copyOf(guids, capacity);
            ports = Arrays.copyOf(ports, capacity);
            times = Arrays.copyOf(times, capacity);
            waitBytes = Arrays.copyOf(waitBytes, capacity);
            for (Column column : columns) {
                if (column != null) {
                    column.values = Arrays.copyOf(column.values, capacity);
                }
            }
        }
    }
}

package weir.formats.envelope;

import static weir.formats.envelope.Envelopes.require;

import com.google.protobuf.ByteString;
import java.util.BitSet;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.formats.envelope.wire.Wire;

/** Packs readings by column. GUIDs and times go as differences, and rows that were read together share one time. */
final class ReadingsCodec {
    private static final ReadTime ZERO = new ReadTime(0, 0, 0);

    private ReadingsCodec() {}

    static Wire.Readings write(Readings readings) {
        Wire.Readings.Builder out = Wire.Readings.newBuilder();
        long guid = 0;
        for (int row = 0; row < readings.size(); row++) {
            long next = readings.guid(row).value();
            out.addGuidSteps(next - guid).addPorts(readings.port(row)).addWaitBytes(readings.waitBytes(row));
            guid = next;
        }
        writeTimes(readings, out);
        for (Register register : readings.registers()) {
            Wire.Readings.Column.Builder column =
                    Wire.Readings.Column.newBuilder().setRegister(register.code());
            BitSet absent = new BitSet();
            for (int row = 0; row < readings.size(); row++) {
                if (readings.has(row, register)) {
                    column.addValues(readings.value(row, register));
                } else {
                    absent.set(row);
                }
            }
            out.addColumns(column.setAbsent(ByteString.copyFrom(absent.toByteArray())));
        }
        return out.build();
    }

    private static void writeTimes(Readings readings, Wire.Readings.Builder out) {
        ReadTime before = ZERO;
        int row = 0;
        while (row < readings.size()) {
            ReadTime time = readings.time(row);
            int first = row;
            while (row < readings.size() && readings.time(row).equals(time)) {
                row++;
            }
            out.addRunLengths(row - first)
                    .addWallSteps(time.wallNanos() - before.wallNanos())
                    .addMonotonicSteps(time.monotonicNanos() - before.monotonicNanos())
                    .addEpochSteps(time.clockEpoch() - before.clockEpoch());
            before = time;
        }
    }

    static Readings read(Wire.Readings in) {
        Readings.Builder out = readRows(in);
        for (Wire.Readings.Column column : in.getColumnsList()) {
            Register.withCode(column.getRegister()).ifPresent(register -> readColumn(column, register, out));
        }
        return out.finish();
    }

    private static Readings.Builder readRows(Wire.Readings in) {
        int rows = in.getPortsCount();
        int runs = in.getRunLengthsCount();
        require(in.getGuidStepsCount() == rows && in.getWaitBytesCount() == rows, "its columns differ in length");
        require(
                in.getWallStepsCount() == runs
                        && in.getMonotonicStepsCount() == runs
                        && in.getEpochStepsCount() == runs,
                "its clocks differ in length");
        Readings.Builder out = new Readings.Builder(rows);
        ReadTime time = ZERO;
        long guid = 0;
        for (int run = 0; run < runs; run++) {
            time = new ReadTime(
                    time.wallNanos() + in.getWallSteps(run),
                    time.monotonicNanos() + in.getMonotonicSteps(run),
                    time.clockEpoch() + in.getEpochSteps(run));
            require(in.getRunLengths(run) <= rows - out.size(), "it has more times than ports");
            for (int left = in.getRunLengths(run); left > 0; left--) {
                int row = out.size();
                guid += in.getGuidSteps(row);
                out.add(new PortId(new Guid(guid), in.getPorts(row)), time);
                out.waitBytes(row, in.getWaitBytes(row));
            }
        }
        require(out.size() == rows, "it has ports without a time");
        return out;
    }

    private static void readColumn(Wire.Readings.Column column, Register register, Readings.Builder out) {
        BitSet absent = BitSet.valueOf(column.getAbsent().asReadOnlyByteBuffer());
        require(
                absent.length() <= out.size() && column.getValuesCount() == out.size() - absent.cardinality(),
                "a counter has too few or too many values");
        if (absent.isEmpty()) {
            out.setAll(register, column::getValues);
            return;
        }
        int next = 0;
        for (int row = absent.nextClearBit(0); row < out.size(); row = absent.nextClearBit(row + 1)) {
            out.set(row, register, column.getValues(next++));
        }
    }
}

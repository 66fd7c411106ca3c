package weir.ingest.mad;

import static weir.fabric.counters.Counter.EXCESSIVE_BUFFER_OVERRUNS;
import static weir.fabric.counters.Counter.LINK_DOWNED;
import static weir.fabric.counters.Counter.LINK_ERROR_RECOVERIES;
import static weir.fabric.counters.Counter.LOCAL_LINK_INTEGRITY_ERRORS;
import static weir.fabric.counters.Counter.MULTICAST_RCV_PACKETS;
import static weir.fabric.counters.Counter.MULTICAST_XMIT_PACKETS;
import static weir.fabric.counters.Counter.QP1_DROPPED;
import static weir.fabric.counters.Counter.RCV_CONSTRAINT_ERRORS;
import static weir.fabric.counters.Counter.RCV_DATA;
import static weir.fabric.counters.Counter.RCV_ERRORS;
import static weir.fabric.counters.Counter.RCV_PACKETS;
import static weir.fabric.counters.Counter.RCV_REMOTE_PHYSICAL_ERRORS;
import static weir.fabric.counters.Counter.RCV_SWITCH_RELAY_ERRORS;
import static weir.fabric.counters.Counter.SYMBOL_ERRORS;
import static weir.fabric.counters.Counter.UNICAST_RCV_PACKETS;
import static weir.fabric.counters.Counter.UNICAST_XMIT_PACKETS;
import static weir.fabric.counters.Counter.VL15_DROPPED;
import static weir.fabric.counters.Counter.XMIT_CONSTRAINT_ERRORS;
import static weir.fabric.counters.Counter.XMIT_DATA;
import static weir.fabric.counters.Counter.XMIT_DISCARDS;
import static weir.fabric.counters.Counter.XMIT_PACKETS;
import static weir.fabric.counters.Counter.XMIT_WAIT;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;

/** Where the registers lie in each attribute. Each follows the one before without a gap. */
final class CounterLayout {
    private record Field(Register register, int bitOffset, int bits) {}

    private static final Field[] BASIC = fields(
            4,
            Counter::basic,
            SYMBOL_ERRORS,
            LINK_ERROR_RECOVERIES,
            LINK_DOWNED,
            RCV_ERRORS,
            RCV_REMOTE_PHYSICAL_ERRORS,
            RCV_SWITCH_RELAY_ERRORS,
            XMIT_DISCARDS,
            XMIT_CONSTRAINT_ERRORS,
            RCV_CONSTRAINT_ERRORS);
    private static final Field[] BASIC_AFTER_SELECT = fields(
            19,
            Counter::basic,
            LOCAL_LINK_INTEGRITY_ERRORS,
            EXCESSIVE_BUFFER_OVERRUNS,
            QP1_DROPPED,
            VL15_DROPPED,
            XMIT_DATA,
            RCV_DATA,
            XMIT_PACKETS,
            RCV_PACKETS);
    private static final Field[] BASIC_WAIT = fields(40, Counter::basic, XMIT_WAIT);
    private static final Field[] EXTENDED =
            fields(8, Counter::extended, XMIT_DATA, RCV_DATA, XMIT_PACKETS, RCV_PACKETS);
    private static final Field[] UNICAST_AND_MULTICAST = fields(
            40,
            Counter::extended,
            UNICAST_XMIT_PACKETS,
            UNICAST_RCV_PACKETS,
            MULTICAST_XMIT_PACKETS,
            MULTICAST_RCV_PACKETS);
    private static final Field[] EXTENDED_WAIT_AND_ERRORS = fields(
            72,
            Counter::extended,
            SYMBOL_ERRORS,
            LINK_ERROR_RECOVERIES,
            LINK_DOWNED,
            RCV_ERRORS,
            RCV_REMOTE_PHYSICAL_ERRORS,
            RCV_SWITCH_RELAY_ERRORS,
            XMIT_DISCARDS,
            XMIT_CONSTRAINT_ERRORS,
            RCV_CONSTRAINT_ERRORS,
            LOCAL_LINK_INTEGRITY_ERRORS,
            EXCESSIVE_BUFFER_OVERRUNS,
            VL15_DROPPED,
            XMIT_WAIT,
            QP1_DROPPED);

    private static final Field[] RCV_CON_CTRL = fields(4, Counter::basic, Counter.RCV_FECN, Counter.RCV_BECN);
    private static final Field[] XMIT_CON_CTRL = fields(4, Counter::basic, Counter.XMIT_TIME_CONGESTED);

    private CounterLayout() {}

    static void readBasic(ByteBuffer reply, Capabilities capabilities, Readings.Builder into, int row) {
        read(BASIC, reply, into, row);
        read(BASIC_AFTER_SELECT, reply, into, row);
        if (capabilities.hasBasicWait()) {
            read(BASIC_WAIT, reply, into, row);
        }
    }

    static void readExtended(ByteBuffer reply, Capabilities capabilities, Readings.Builder into, int row) {
        read(EXTENDED, reply, into, row);
        if (capabilities.hasUnicastAndMulticast()) {
            read(UNICAST_AND_MULTICAST, reply, into, row);
        }
        if (capabilities.hasExtendedWaitAndErrors()) {
            read(EXTENDED_WAIT_AND_ERRORS, reply, into, row);
        }
    }

    static Map<Register, Long> congestion(Attribute attribute, ByteBuffer reply) {
        Map<Register, Long> values = new HashMap<>();
        for (Field field : attribute == Attribute.PORT_RCV_CON_CTRL ? RCV_CON_CTRL : XMIT_CON_CTRL) {
            values.put(field.register(), value(field, reply));
        }
        return values;
    }

    static long receivedPackets(Attribute attribute, ByteBuffer reply) {
        Field[] fields = attribute == Attribute.PORT_COUNTERS ? BASIC_AFTER_SELECT : EXTENDED;
        return value(fields[fields.length - 1], reply);
    }

    private static void read(Field[] fields, ByteBuffer reply, Readings.Builder into, int row) {
        for (Field field : fields) {
            into.set(row, field.register(), value(field, reply));
        }
    }

    private static long value(Field field, ByteBuffer reply) {
        long word = reply.getLong(MadOffsets.DATA + field.bitOffset() / Byte.SIZE);
        return (word << (field.bitOffset() % Byte.SIZE)) >>> (Long.SIZE - field.bits());
    }

    private static Field[] fields(int firstByte, Function<Counter, Register> width, Counter... counters) {
        Field[] fields = new Field[counters.length];
        int bitOffset = firstByte * Byte.SIZE;
        for (int i = 0; i < fields.length; i++) {
            Register register = width.apply(counters[i]);
            fields[i] = new Field(register, bitOffset, register.bits());
            bitOffset += register.bits();
        }
        return fields;
    }
}

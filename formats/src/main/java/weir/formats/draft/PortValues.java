package weir.formats.draft;

import java.util.BitSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Register;
import weir.fabric.topology.LinkState;

/** The registers read from one port. A reader fills it, hands it to its {@link CounterLog}, and may clear and reuse it. */
public final class PortValues {
    private final long[] values = new long[Register.CODE_LIMIT];
    final BitSet present = new BitSet(Register.CODE_LIMIT);

    @Nullable
    LinkState state;

    /** The port's state when it was read. */
    public void state(LinkState given) {
        state = given;
    }

    public void put(Register register, long value) {
        values[register.code()] = value;
        present.set(register.code());
    }

    public boolean has(Register register) {
        return present.get(register.code());
    }

    public void clear() {
        present.clear();
        state = null;
    }

    void forEach(ObjLongConsumer<Register> action) {
        for (int code = present.nextSetBit(0); code >= 0; code = present.nextSetBit(code + 1)) {
            action.accept(Register.withCode(code).orElseThrow(), values[code]);
        }
    }
}

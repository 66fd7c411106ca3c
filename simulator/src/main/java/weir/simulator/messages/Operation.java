package weir.simulator.messages;

import java.util.List;
import weir.simulator.Words;

/** How data gets from a source's memory into a destination's. */
public enum Operation {
    /** Two-sided. A small message is sent at once and copied on arrival; a large one waits for the receiver's word. */
    SEND,
    /** One-sided, started by the source. */
    RDMA_WRITE,
    /** One-sided, started by the destination. */
    RDMA_READ;

    public static Operation parse(String text) {
        return Words.parse("operation", text, values());
    }

    public String word() {
        return Words.of(this);
    }

    /** Each starts when the one before has been received. */
    List<Leg> legs(long bytes, LinkPreset preset) {
        return switch (this) {
            case SEND ->
                bytes <= preset.framing().eagerBytes()
                        ? List.of(Leg.EAGER_DATA)
                        : List.of(Leg.REQUEST_TO_SEND, Leg.CLEAR_TO_SEND, Leg.CLEARED_DATA);
            case RDMA_WRITE -> List.of(Leg.WRITTEN_DATA);
            case RDMA_READ -> List.of(Leg.READ_REQUEST, Leg.READ_DATA);
        };
    }
}

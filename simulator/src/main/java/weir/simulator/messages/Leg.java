package weir.simulator.messages;

/** One crossing of the network within an {@link Operation}. */
enum Leg {
    EAGER_DATA,
    REQUEST_TO_SEND,
    CLEAR_TO_SEND,
    CLEARED_DATA,
    WRITTEN_DATA,
    READ_REQUEST,
    READ_DATA;

    /** From the data's destination to its source. */
    boolean runsBack() {
        return this == CLEAR_TO_SEND || this == READ_REQUEST;
    }

    boolean carriesData() {
        return !runsBack() && this != REQUEST_TO_SEND;
    }

    boolean busiesSender() {
        return this != READ_DATA;
    }

    boolean busiesReceiver() {
        return this != WRITTEN_DATA && this != READ_REQUEST && this != READ_DATA;
    }
}

package weir.ingest.mad;

import java.nio.ByteBuffer;
import weir.fabric.sweep.SourceException;

/** An open port. It takes a {@link Get} and never bytes, so nothing else can be sent. One thread uses it at a time. */
interface MadPort extends AutoCloseable {
    enum Arrival {
        NOTHING,
        PACKET,
        /** A request has come back, because no reply came in time. */
        TIMED_OUT
    }

    /** Opens a port, or says what to do about it. */
    interface Opener {
        MadPort open() throws SourceException;
    }

    /** Called before each sweep. */
    default void prepare() {}

    void send(Get get, Address to, int transaction, int timeoutMillis) throws SourceException;

    Arrival receive(int waitMillis) throws SourceException;

    /** What arrived last. The next {@link #receive} overwrites it. */
    ByteBuffer packet();

    @Override
    void close();
}

package weir.ingest.mad;

import java.nio.ByteBuffer;
import weir.fabric.sweep.SourceException;

/** The two devices of a multi-plane adapter as one wire: subnet management goes by one, and counters by the other. */
final class PairedMadPort implements MadPort {
    /** libibumad waits on one port at a time, so the other is looked at this often. */
    private static final int TURN_MILLIS = 1;

    private final MadPort smi;
    private final MadPort gsi;
    private MadPort last;
    private int awaitedOnGsi;

    PairedMadPort(MadPort smi, MadPort gsi) {
        this.smi = smi;
        this.gsi = gsi;
        last = gsi;
    }

    @Override
    public void prepare() {
        smi.prepare();
        gsi.prepare();
        awaitedOnGsi = 0;
    }

    @Override
    public void send(Get get, Address to, int transaction, int timeoutMillis) throws SourceException {
        boolean subnet = get.attribute().isSubnetManagement();
        (subnet ? smi : gsi).send(get, to, transaction, timeoutMillis);
        awaitedOnGsi += subnet ? 0 : 1;
    }

    @Override
    public Arrival receive(int waitMillis) throws SourceException {
        Arrival arrival = Arrival.NOTHING;
        for (int waited = 0; arrival == Arrival.NOTHING && waited < waitMillis; waited += TURN_MILLIS) {
            boolean counting = awaitedOnGsi > 0;
            arrival = from(counting ? smi : gsi, 0);
            if (arrival == Arrival.NOTHING) {
                arrival = from(counting ? gsi : smi, TURN_MILLIS);
            }
        }
        // Nothing must mean that no reply waits on either port, since the caller then gives up on overdue requests.
        return arrival == Arrival.NOTHING ? from(last == gsi ? smi : gsi, 0) : arrival;
    }

    @Override
    public ByteBuffer packet() {
        return last.packet();
    }

    @Override
    public void close() {
        smi.close();
        gsi.close();
    }

    private Arrival from(MadPort wire, int waitMillis) throws SourceException {
        last = wire;
        Arrival arrival = wire.receive(waitMillis);
        if (wire == gsi && arrival != Arrival.NOTHING && awaitedOnGsi > 0) {
            awaitedOnGsi--;
        }
        return arrival;
    }
}

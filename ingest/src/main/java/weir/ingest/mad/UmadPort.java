package weir.ingest.mad;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.SourceException;
import weir.ingest.tools.Adapter;
import weir.ingest.tools.LocalPort;

/** A port opened through libibumad. The library's functions are private to this class. */
final class UmadPort implements MadPort {
    static final String LIBRARY = "libibumad.so.3";

    private static final int EINTR = 4;
    private static final int EAGAIN = 11;
    private static final int ETIMEDOUT = 110;
    private static final int CLASS_VERSION = 1;
    private static final int NO_AGENT = -1;
    private static final int QUIET_MILLIS = 20;
    /** The offset of the status in the header that the kernel puts before a packet. */
    private static final int HEADER_STATUS = 4;

    private static boolean loaded;

    private final int port;
    private final int subnetAgent;
    private final int performanceAgent;
    private final IntSupplier partition;
    private final Memory outgoing;
    private final Memory incoming;
    private final Memory length = new Memory(Integer.BYTES);
    // Views of that memory, which cost no native call.
    private final ByteBuffer request;
    private final ByteBuffer reply;
    private final ByteBuffer replyHeader;
    private final ByteBuffer replyLength = length.getByteBuffer(0, Integer.BYTES);

    private @Nullable Address addressed;
    private int partitionIndex;

    private UmadPort(int port, int subnetAgent, int performanceAgent, IntSupplier partition) {
        this.port = port;
        this.subnetAgent = subnetAgent;
        this.performanceAgent = performanceAgent;
        this.partition = partition;
        // The header's size is known only once a port is open.
        long headerBytes = umad_size();
        outgoing = new Memory(headerBytes + MadOffsets.BYTES);
        incoming = new Memory(headerBytes + MadOffsets.BYTES);
        outgoing.clear();
        request = outgoing.getByteBuffer(headerBytes, MadOffsets.BYTES).order(ByteOrder.BIG_ENDIAN);
        reply = incoming.getByteBuffer(headerBytes, MadOffsets.BYTES).order(ByteOrder.BIG_ENDIAN);
        replyHeader = incoming.getByteBuffer(0, headerBytes);
    }

    static MadPort open(Adapter adapter) throws SourceException {
        load(LIBRARY);
        Adapter.Ports ports = adapter.ports();
        if (ports.smi().equals(ports.gsi())) {
            return open(adapter, ports.gsi(), true, true);
        }
        UmadPort smi = open(adapter, ports.smi(), true, false);
        try {
            return new PairedMadPort(smi, open(adapter, ports.gsi(), false, true));
        } catch (SourceException e) {
            smi.close();
            throw e;
        }
    }

    private static UmadPort open(Adapter adapter, LocalPort local, boolean smi, boolean gsi) throws SourceException {
        int port = umad_open_port(local.device().isEmpty() ? null : local.device(), local.number());
        if (port < 0) {
            throw new SourceException(adapter.cannotOpen("libibumad"));
        }
        int subnet = smi ? umad_register(port, Attribute.SUBNET_CLASS, CLASS_VERSION, (byte) 0, null) : NO_AGENT;
        int performance =
                gsi ? umad_register(port, Attribute.PERFORMANCE_CLASS, CLASS_VERSION, (byte) 0, null) : NO_AGENT;
        if ((smi && subnet < 0) || (gsi && performance < 0)) {
            umad_close_port(port);
            throw new SourceException("The adapter does not let Weir send management packets. Choose a physical"
                    + " InfiniBand port, not a virtual function or an Ethernet port, or use --source ufm.");
        }
        return new UmadPort(port, subnet, performance, () -> adapter.partitionIndex(local));
    }

    static synchronized void load(String name) throws SourceException {
        try {
            NativeLibrary library = NativeLibrary.getInstance(name);
            if (!loaded) {
                Native.register(UmadPort.class, library);
                umad_init();
                loaded = true;
            }
        } catch (LinkageError e) {
            throw new SourceException(
                    name + " could not be loaded. Install it: apt-get install libibumad3, or dnf install libibumad."
                            + " If it is installed, check that programs may run from the temporary folder, or name"
                            + " another with the Java option -Djna.tmpdir.",
                    e);
        }
    }

    @Override
    public void prepare() {
        partitionIndex = partition.getAsInt();
        addressed = null;
    }

    @Override
    public void send(Get get, Address to, int transaction, int timeoutMillis) throws SourceException {
        get.write(request, transaction, to.managementKey());
        if (!to.equals(addressed)) {
            umad_set_addr(outgoing, to.lid(), to.queuePair(), to.serviceLevel(), to.queueKey());
            umad_set_pkey(outgoing, get.attribute().isSubnetManagement() ? 0 : partitionIndex);
            addressed = to;
        }
        int agent = get.attribute().isSubnetManagement() ? subnetAgent : performanceAgent;
        // No retries by the kernel: they would escape the rate limit.
        if (umad_send(port, agent, outgoing, MadOffsets.BYTES, timeoutMillis, 0) < 0) {
            throw broken("send", Native.getLastError());
        }
    }

    @Override
    public Arrival receive(int waitMillis) throws SourceException {
        replyLength.putInt(0, MadOffsets.BYTES);
        int result = umad_recv(port, incoming, length, waitMillis);
        if (result >= 0) {
            return replyHeader.getInt(HEADER_STATUS) == 0 ? Arrival.PACKET : Arrival.TIMED_OUT;
        }
        // The library reports a wait that a signal interrupted as an I/O error, and leaves the cause in errno.
        if (result == -ETIMEDOUT || result == -EAGAIN || Native.getLastError() == EINTR) {
            return Arrival.NOTHING;
        }
        throw broken("receive", -result);
    }

    @Override
    public ByteBuffer packet() {
        return reply;
    }

    @Override
    public void close() {
        // ibsim's preload library crashes on a reply to a closed port.
        do {
            replyLength.putInt(0, MadOffsets.BYTES);
        } while (umad_recv(port, incoming, length, QUIET_MILLIS) >= 0);
        umad_close_port(port);
    }

    private static SourceException broken(String action, int errno) {
        return new SourceException("The adapter failed to " + action + " a management packet (errno " + errno
                + "). Check that ibstat shows the port as active. The next sweep opens it again.");
    }

    private static native int umad_init();

    private static native int umad_open_port(@Nullable String adapter, int port);

    private static native int umad_close_port(int port);

    private static native int umad_register(
            int port, int managementClass, int classVersion, byte rmppVersion, @Nullable Pointer methodMask);

    private static native long umad_size();

    private static native int umad_set_addr(Pointer umad, int lid, int queuePair, int serviceLevel, int queueKey);

    private static native int umad_set_pkey(Pointer umad, int index);

    private static native int umad_send(int port, int agent, Pointer umad, int length, int timeoutMillis, int retries);

    private static native int umad_recv(int port, Pointer umad, Pointer length, int timeoutMillis);
}

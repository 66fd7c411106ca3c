package weir.ingest.host;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The kernel's tables of TCP sockets, which say whose each is. */
public record TcpSockets(Path folder) {
    public static final TcpSockets OF_THIS_HOST = new TcpSockets(Path.of("/proc/self/net"));

    private static final int LOCAL = 1;
    private static final int REMOTE = 2;
    private static final int UID = 7;
    private static final int INODE = 9;

    /** The uid of the socket with these two ends, if a process holds it. A listener's remote end is 0.0.0.0:0. */
    public Optional<Integer> owner(InetSocketAddress local, InetSocketAddress remote) throws IOException {
        // The kernel can skip a row when others come and go during the reading, so each table gets a second chance.
        for (String name : List.of("tcp", "tcp6", "tcp", "tcp6")) {
            Path table = folder.resolve(name);
            // A kernel without IPv6 has no tcp6.
            List<String> lines = Files.exists(table) ? Files.readAllLines(table) : List.of();
            for (String line : lines.stream().skip(1).toList()) {
                String[] row = line.strip().split(" +", -1);
                // A socket that its process has closed has no inode, and may show as root's.
                if (!row[INODE].equals("0") && is(row[LOCAL], local) && is(row[REMOTE], remote)) {
                    return Optional.of(Integer.parseUnsignedInt(row[UID]));
                }
            }
        }
        return Optional.empty();
    }

    /** The address is in words of the host's byte order. Java reads an IPv4-mapped one as IPv4. */
    private static boolean is(String written, InetSocketAddress end) throws IOException {
        int colon = written.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < colon; at += 8) {
            bytes.putInt(HexFormat.fromHexDigits(written, at, at + 8));
        }
        InetAddress address = InetAddress.getByAddress(bytes.array());
        return HexFormat.fromHexDigits(written.substring(colon + 1)) == end.getPort()
                && (address.equals(end.getAddress())
                        || (address.isAnyLocalAddress() && end.getAddress().isAnyLocalAddress()));
    }
}

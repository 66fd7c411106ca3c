package weir.ingest.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalAccountsTest {
    private static final String HEADING = "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when\n";
    private static final String V4 = "0100007F";
    private static final String MAPPED = "0000000000000000FFFF00000100007F";
    private static final String V6 = "00000000000000000000000001000000";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, 1, 1001",
        "127.0.0.2, 1, 1002",
        "127.0.0.1, 2, ", // To another server.
        "127.0.0.1, 3, ", // Closed, and so shown as root's.
        "127.0.0.1, 4, 1004",
        "::1, 4, 1006",
        "::1, 1, ",
        "127.0.0.1, 5, -2"
    })
    @SuppressWarnings("AddressSelection") // They are no names.
    void onlyAnOpenSocketWithBothEndsCounts(String address, int port, Integer uid) throws IOException {
        assumeTrue(ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN);
        Files.writeString(
                folder.resolve("tcp"),
                HEADING
                        + row(V4 + ":1F90", V4 + ":0001", 0, 7)
                        + row("0200007F:0001", V4 + ":1F90", 1002, 8)
                        + row(V4 + ":0001", V4 + ":1F90", 1001, 9)
                        + row(V4 + ":0002", V4 + ":1F91", 0, 10)
                        + row(V4 + ":0003", V4 + ":1F90", 0, 0)
                        + row(V4 + ":0005", V4 + ":1F90", 4_294_967_294L, 13));
        Files.writeString(
                folder.resolve("tcp6"),
                HEADING
                        + row(V6 + ":0004", V6 + ":1F90", 1006, 11)
                        + row(MAPPED + ":0004", MAPPED + ":1F90", 1004, 12));
        InetSocketAddress weir = new InetSocketAddress(address.contains(":") ? "::1" : "127.0.0.1", 8080);

        assertThat(new TcpSockets(folder)
                        .owner(new InetSocketAddress(address, port), weir)
                        .orElse(null))
                .isEqualTo(uid);
    }

    @Test
    void theKernelNamesAnOwnerUntilTheSocketIsClosed() throws IOException {
        int self = (Integer) Files.getAttribute(folder, "unix:uid");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            InetSocketAddress listening = (InetSocketAddress) server.getLocalSocketAddress();
            InetSocketAddress near;
            try (Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
                near = (InetSocketAddress) client.getLocalSocketAddress();
                assertThat(TcpSockets.OF_THIS_HOST.owner(near, listening)).contains(self);
            }
            assertThat(TcpSockets.OF_THIS_HOST.owner(near, listening)).isEmpty();
            assertThat(TcpSockets.OF_THIS_HOST.owner(listening, new InetSocketAddress(0)))
                    .contains(self);
        }
        assertThat(LocalHost.trustedAccount(self)).isPresent();
        assertThat(LocalHost.trustedAccount(0)).contains("root");
        assertThat(LocalHost.trustedAccount(self + 1_234_567)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"weir, weir, true", "alice, alice, true", "weir, alice, true", "users, alice, false", "100, 100, false"
    })
    void aGroupThatOthersMayShareIsNotWeirs(String group, String account, boolean weirs) {
        assertThat(LocalHost.isWeirs(group, account)).isEqualTo(weirs);
    }

    @ParameterizedTest
    @CsvSource({"weir, alice bob -", "users, - - -"})
    void membersCountOnlyInWeirsOwnGroup(String group, String admitted) throws Exception {
        assumeTrue(new ProcessBuilder("unshare", "-Urm", "true").start().waitFor() == 0, "No user namespaces");
        Files.writeString(folder.resolve("group"), group + ":x:0:alice\nstaff:x:50:\n");
        Files.writeString(
                folder.resolve("passwd"),
                "monitor:x:0:0::/:\nalice:x:7001:50::/:\nbob:x:7002:0::/:\neve:x:7003:50::/:\n");
        String withTheseAccounts = "mount --bind group /etc/group && mount --bind passwd /etc/passwd && exec \"$@\"";
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        ProcessBuilder command = new ProcessBuilder(
                "unshare", "-Urm", "sh", "-c", withTheseAccounts, "sh", java.toString(), Ask.class.getName());
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process asking =
                command.directory(folder.toFile()).redirectErrorStream(true).start();

        assertThat(asking.inputReader(StandardCharsets.UTF_8).lines()).endsWith(admitted.split(" ", -1));
    }

    static final class Ask {
        public static void main(String[] none) throws IOException {
            for (int uid = 7001; uid <= 7003; uid++) {
                System.out.println(LocalHost.trustedAccount(uid).orElse("-"));
            }
        }

        private Ask() {}
    }

    private static String row(String local, String remote, long uid, int inode) {
        return "   0: %s %s 01 00000000:00000000 00:00000000 00000000 %5d        0 %d 1 0000000000000000\n"
                .formatted(local, remote, uid, inode);
    }
}

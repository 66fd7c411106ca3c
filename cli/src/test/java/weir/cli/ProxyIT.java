package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a proxy on loopback, which notes what it is asked for and forwards nothing. */
class ProxyIT {
    private static final String LOGIN = "Basic YW5uOmh1c2g=";

    private final ServerSocket proxy = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment =
            Map.of("https_proxy", "http://ann:hush@127.0.0.1:" + proxy.getLocalPort(), "no_proxy", "elsewhere.invalid");

    @TempDir
    Path folder;

    ProxyIT() throws IOException {
        new Thread(this::refuseAll, "test-proxy").start();
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
    }

    @Test
    void aCommandReachesAWeirThroughTheProxy() throws Exception {
        try (WeirProcess command = new WeirProcess(
                folder,
                environment,
                "export",
                "--url",
                "https://weir.invalid",
                "--fabric",
                "hall",
                "--out",
                "hall.trace")) {
            assertThat(command.exitStatus()).isOne();
            assertThat(requests)
                    .first()
                    .asString()
                    .startsWith("CONNECT weir.invalid:443")
                    .contains(LOGIN);
            assertThat(command.err()).doesNotContain("hush");
        }
    }

    @Test
    void theServerReachesItsIdentityProviderThroughTheProxy() throws Exception {
        try (WeirProcess server = new WeirProcess(
                folder,
                environment,
                "serve",
                "--port=" + Server.freePort(),
                "--data=" + folder.resolve("data"),
                "--oidc-issuer=https://login.invalid",
                "--oidc-client-id=weir")) {
            await().atMost(WeirProcess.PATIENCE)
                    .until(() -> !server.isAlive() || server.out().contains("http://"));
            assertThat(requests)
                    .as(server.err())
                    .first()
                    .asString()
                    .startsWith("CONNECT login.invalid:443")
                    .contains(LOGIN);
            assertThat(server.out() + server.err()).doesNotContain("hush");
        }
    }

    private void refuseAll() {
        while (!proxy.isClosed()) {
            try (Socket client = proxy.accept()) {
                BufferedReader head =
                        new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
                requests.add(head.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n")));
                client.getOutputStream()
                        .write("HTTP/1.1 502 No\r\nContent-Length: 0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }
}

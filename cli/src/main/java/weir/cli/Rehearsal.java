package weir.cli;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Loads the classes that a question to a running Weir needs, so that {@code scripts/archive-classes} can save them. It
 * asks a server of its own.
 */
final class Rehearsal {
    static final String PROPERTY = "weir.rehearsal";

    private Rehearsal() {}

    static void run() throws IOException {
        byte[] answer = "{\"any\": [1, 0.5, true, null, \"text\"]}".getBytes(StandardCharsets.UTF_8);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            }
        });
        server.start();
        Map<String, String> environment =
                Map.of("WEIR_URL", "http://localhost:" + server.getAddress().getPort(), "WEIR_TOKEN", "none");
        for (String line : new String[] {"--help", "host any", "hosts --fabric any --json"}) {
            String[] words = line.split(" ", -1);
            Main.commandLine(environment, words).execute(words);
        }
        server.stop(0);
    }
}

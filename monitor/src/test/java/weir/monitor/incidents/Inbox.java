package weir.monitor.incidents;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A receiver on loopback. It keeps what it has answered with status 200. */
final class Inbox implements AutoCloseable {
    static final URI PAGE = URI.create("https://weir.example/site/");

    final List<JsonNode> taken = new CopyOnWriteArrayList<>();
    final List<String> paths = new CopyOnWriteArrayList<>();
    final List<String> logins = new CopyOnWriteArrayList<>();
    volatile int status = 200;
    private final HttpServer server;

    Inbox() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            int answer = status;
            JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
            logins.add(exchange.getRequestURI().getHost() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization") + " "
                    + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            if (answer == 200) {
                taken.add(body);
            }
            paths.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        });
        server.start();
    }

    Receiver as(Receiver.Form form, String... filter) {
        return Receiver.parse(
                form,
                "http://127.0.0.1:" + server.getAddress().getPort() + "/secret",
                Filter.parse(List.of(filter)),
                PAGE);
    }

    /** One field of each body, once so many have come. */
    List<String> awaitField(int count, String pointer) {
        await().atMost(Duration.ofSeconds(60)).until(() -> taken.size() >= count);
        return taken.stream().map(body -> body.at(pointer).asText()).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

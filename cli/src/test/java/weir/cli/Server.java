package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import weir.store.DatabaseSettings;

/** A {@code weir serve} that is ready, with its data in {@code data} below the folder. */
record Server(WeirProcess process, int port, Path data) implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Server start(Path folder, Map<String, String> environment, Object... options) throws IOException {
        int port = freePort();
        Path data = folder.resolve("data");
        Object[] arguments = Stream.concat(Stream.of("serve", "--port", port, "--data", data), Stream.of(options))
                .toArray();
        return whenReady(new WeirProcess(folder, environment, arguments), port, data);
    }

    static Server whenReady(WeirProcess process, int port, Path data) {
        await().atMost(WeirProcess.PATIENCE)
                .until(() -> !process.isAlive() || process.out().contains("http://127.0.0.1:" + port));
        assertThat(process.isAlive()).as(() -> process.toString()).isTrue();
        return new Server(process, port, data);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    String url(String path) {
        return "http://127.0.0.1:" + port + path;
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HTTP.send(HttpRequest.newBuilder(URI.create(url(path))).build(), HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> post(String path, String body, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url(path))).POST(HttpRequest.BodyPublishers.ofString(body));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> put(String path, String body) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url(path)))
                        .PUT(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> delete(String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url(path))).DELETE().build(), HttpResponse.BodyHandlers.ofString());
    }

    JsonNode json(String path) throws IOException, InterruptedException {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return WeirProcess.JSON.readTree(response.body());
    }

    /** Asks until the answer is one that the test can go on with. */
    JsonNode awaitJson(String path, Predicate<JsonNode> ready) {
        return await().atMost(WeirProcess.PATIENCE)
                .ignoreExceptionsInstanceOf(AssertionError.class)
                .until(() -> json(path), ready);
    }

    String kafka() throws IOException {
        return "127.0.0.1:" + Files.readString(data.resolve("kafka.port")).strip();
    }

    DatabaseSettings database() throws IOException {
        return new DatabaseSettings(
                "jdbc:postgresql://127.0.0.1:" + postmaster().get(3) + "/postgres",
                "weir",
                Files.readString(data.resolve("postgres/password")).strip());
    }

    ProcessHandle databaseProcess() throws IOException {
        return ProcessHandle.of(Long.parseLong(postmaster().get(0))).orElseThrow();
    }

    private List<String> postmaster() throws IOException {
        return Files.readAllLines(data.resolve("postgres/data/postmaster.pid"));
    }

    @Override
    public void close() throws InterruptedException {
        process.close();
    }
}

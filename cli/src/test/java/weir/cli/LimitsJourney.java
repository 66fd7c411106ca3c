package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import weir.store.DatabaseSettings;

/** Goes past a server's limits as clumsy clients would. */
record LimitsJourney(Server weir) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    void everyErrorIsAProblemDocument() throws Exception {
        for (String path : List.of("/api/v1/nothing", "/nothing.js", "/q/nothing")) {
            assertProblem(weir.get(path), 404, "/api/v1/openapi");
        }
        assertProblem(weir.delete("/api/v1/simulator"), 405, "method");
        assertProblem(weir.post("/api/v1/simulations", "{\"network\":"), 400, "not JSON");
        assertProblem(weir.post("/api/v1/simulations", "[".repeat(100_000)), 400, "not JSON");
    }

    void largeBodiesAreRefused() throws Exception {
        byte[] large = new byte[(1 << 20) + 1];
        assertProblem(weir.post("/api/v1/simulations", " ".repeat(large.length)), 413, "1 MiB");
        HttpRequest chunked = HttpRequest.newBuilder(URI.create(weir.url("/api/v1/simulations")))
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))
                .build();
        assertProblem(HTTP.send(chunked, HttpResponse.BodyHandlers.ofString()), 413, "1 MiB");
        assertThat(answerTo("POST /api/v1/uploads", "Content-Length: 5000000000"))
                .contains(" 413 ", "application/problem+json", "512 MiB");
    }

    void uploadsThatBreakOffLeaveNothingBehind() throws Exception {
        List<Socket> senders = new ArrayList<>();
        await().atMost(WeirProcess.PATIENCE).until(() -> {
            Socket sender = open("POST /api/v1/uploads?fabric=half", "Content-Length: 1000000");
            senders.add(sender);
            sender.getOutputStream()
                    .write((FileCommandsTest.CABLES + "\n".repeat(20_000)).getBytes(StandardCharsets.UTF_8));
            return weir.post("/api/v1/uploads", FileCommandsTest.CABLES).statusCode() == 429;
        });
        closeAll(senders);
        await().atMost(WeirProcess.PATIENCE)
                .until(() ->
                        weir.post("/api/v1/uploads", FileCommandsTest.CABLES).statusCode() == 200);
        assertThat(weir.get("/api/v1/replays/half").statusCode()).isEqualTo(404);
    }

    void theLiveFeedTakesSoManyClients() throws Exception {
        List<Socket> clients = new ArrayList<>();
        String status;
        do {
            Socket client = open("GET /api/v1/live", "Accept: text/event-stream");
            clients.add(client);
            status = statusLine(client);
        } while (status.contains("200") && clients.size() <= 256);
        assertThat(status).contains("429");
        closeAll(clients);
        await().atMost(WeirProcess.PATIENCE).until(() -> {
            try (Socket client = open("GET /api/v1/live", "Accept: text/event-stream")) {
                return statusLine(client).contains("200");
            }
        });
    }

    /** A lock on the stored sweeps stands in for queries that take long. */
    void aCrowdOfQueriesWaitsOrIsRefusedWhileTheLiveViewGoesOn(String fabric) throws Exception {
        String api = "/api/v1/fabrics/" + fabric;
        HttpRequest past = HttpRequest.newBuilder(URI.create(weir.url(api + "/diagnosis?from=2001-01-01T00:00:00Z")))
                .build();
        DatabaseSettings database = weir.database();
        List<CompletableFuture<HttpResponse<String>>> crowd;
        try (Connection connection =
                        DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.execute("LOCK TABLE weir.block");
            crowd = Stream.generate(() -> HTTP.sendAsync(past, HttpResponse.BodyHandlers.ofString()))
                    .limit(50)
                    .toList();
            await().atMost(WeirProcess.PATIENCE).until(() -> crowd.stream().anyMatch(CompletableFuture::isDone));
            HttpResponse<String> refused = crowd.stream()
                    .filter(CompletableFuture::isDone)
                    .findFirst()
                    .orElseThrow()
                    .join();
            assertProblem(refused, 429, "past periods");
            assertThat(refused.headers().firstValue("Retry-After")).isPresent();
            assertThat(weir.json(api + "/hot-links")).isNotEmpty();
        }
        assertThat(crowd.stream().map(answer -> answer.join().statusCode())).containsOnly(200, 429);
    }

    private Socket open(String request, String header) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), weir.port());
        socket.setSoTimeout((int) WeirProcess.PATIENCE.toMillis());
        String head = request + " HTTP/1.1\r\nHost: 127.0.0.1:" + weir.port() + "\r\n" + header + "\r\n\r\n";
        socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));
        return socket;
    }

    /** Up to the end of the problem document. */
    private String answerTo(String request, String header) throws IOException {
        try (Socket socket = open(request, header)) {
            return readUpTo(socket, '}');
        }
    }

    private static String statusLine(Socket socket) throws IOException {
        return readUpTo(socket, '\n');
    }

    private static String readUpTo(Socket socket, char end) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int next = socket.getInputStream().read();
                next >= 0 && next != end;
                next = socket.getInputStream().read()) {
            text.append((char) next);
        }
        return text.toString();
    }

    private static void closeAll(List<Socket> sockets) throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    static void assertProblem(HttpResponse<String> response, int status, String detail) throws IOException {
        assertThat(response.statusCode())
                .as("%s: %s", response.uri(), response.body())
                .isEqualTo(status);
        assertThat(response.headers().firstValue("content-type").orElse(""))
                .as(response.uri().toString())
                .startsWith("application/problem+json");
        JsonNode problem = WeirProcess.JSON.readTree(response.body());
        assertThat(problem.get("status").asInt()).isEqualTo(status);
        assertThat(problem.get("detail").asText()).contains(detail);
    }
}

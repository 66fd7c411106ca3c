package weir.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.http.TestHTTPResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.server.ApiClient.Route;

/** The whole API, against one Weir that has played {@link RecordedFabric} as {@code lab}. */
@QuarkusTest
@QuarkusTestResource(TestWeir.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ApiTest {
    private static @Nullable ApiClient shared;

    @TestHTTPResource
    @SuppressWarnings("NullAway.Init")
    URI server;

    @SuppressWarnings("NullAway.Init")
    private ApiClient api;

    @BeforeEach
    void playTheFabricOnce() throws Exception {
        if (shared == null) {
            api = new ApiClient(server);
            play("lab");
            shared = api;
        }
        api = shared;
    }

    private void play(String fabric) throws Exception {
        api.send(api.request("uploads?fabric=" + fabric).POST(BodyPublishers.ofByteArray(RecordedFabric.trace())));
        api.awaitJson(
                "replays/" + fabric, replay -> replay.get("state").asText().equals("done"));
    }

    /** The file's head explains its rows. */
    @ParameterizedTest(name = "{0} {1}")
    @CsvFileSource(resources = "requests.csv", delimiter = '|', quoteCharacter = '`')
    void answers(String request, @Nullable String body, int status, @Nullable String expected) throws Exception {
        String[] words = named(request).split(" ", 2);
        List<String> checks =
                expected == null ? List.of() : List.of(named(expected).split(" ; ", -1));
        if (words[0].equals("AWAIT")) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> expect(api.send("GET", words[1], ""), status, checks));
        } else {
            expect(api.send(words[0], words[1], body == null ? "" : named(body.translateEscapes())), status, checks);
        }
    }

    private static void expect(HttpResponse<String> answer, int status, List<String> checks) throws IOException {
        String text = answer.body();
        assertThat(answer.statusCode()).as(text).isEqualTo(status);
        for (String check : checks) {
            if (!check.startsWith("/")) {
                assertThat(
                                status < 400
                                        ? text
                                        : ApiClient.JSON
                                                .readTree(text)
                                                .get("detail")
                                                .asText())
                        .contains(check);
                continue;
            }
            String[] parts = check.split(" ", 3);
            JsonNode value = ApiClient.JSON.readTree(text).at(parts[0].replaceFirst("/$", ""));
            String what = check + " in " + text;
            switch (parts[1]) {
                case "=" -> assertThat(value.asText()).as(what).isEqualTo(parts[2]);
                case "has" -> assertThat(value).as(what).hasSize(Integer.parseInt(parts[2]));
                case "~" ->
                    assertThat(value.asDouble(Double.NaN))
                            .as(what)
                            .isCloseTo(Double.parseDouble(parts[2]), withinPercentage(2));
                default -> throw new IllegalArgumentException(check);
            }
        }
    }

    private static String named(String text) {
        return Pattern.compile("<([a-z]+-\\d+)>")
                .matcher(text.replace("<past>", "from=2026-03-01T14:30:30Z&to=2026-03-01T14:31:30Z"))
                .replaceAll(name -> RecordedFabric.guid(name.group(1)).toString());
    }

    @Test
    void everyOperationRefusesWhatItDoesNotDeclare() throws Exception {
        for (Route route : api.routes()) {
            List<String> known = parameters(route, "query")
                    .map(each -> each.get("name").asText())
                    .toList();
            assertThat(refusal(route, Map.of(), "job_id=1005", ""))
                    .contains("no parameter 'job_id'")
                    .contains(known.isEmpty() ? List.of("none") : known);
            for (String name : known) {
                assertThat(refusal(route, Map.of(name, "1"), name + "=2", ""))
                        .contains(name + "' is given more than once");
            }
            JsonNode fields = fields(route);
            if (!fields.isMissingNode()) {
                assertThat(refusal(route, Map.of(), "", "{'colour': 1}"))
                        .contains("no field 'colour'")
                        .contains((Iterable<String>) fields::fieldNames);
                assertThat(refusal(route, Map.of(), "", "[]")).contains("must be a JSON object");
            }
        }
    }

    @Test
    void everyTypedParameterRefusesABadValueByName() throws Exception {
        List<String> untyped = new ArrayList<>();
        for (Route route : api.routes()) {
            for (JsonNode parameter : route.description().path("parameters")) {
                String name = parameter.get("name").asText();
                List<String> bad = badValues(api.resolve(parameter.get("schema")));
                for (String value : bad) {
                    assertThat(refusal(
                                    route,
                                    Map.of(name, value),
                                    "",
                                    goodBody(route).toString()))
                            .as("%s", route)
                            .startsWith(name)
                            .contains("'" + value + "'");
                }
                if (bad.isEmpty()
                        && !(name.equals("id") && route.path().matches("(simulations|message-runs|ugal-advice)/.*"))) {
                    untyped.add(name);
                }
            }
        }
        assertThat(untyped)
                .as("free text")
                .containsOnly("name", "cable", "kind", "job", "run", "user", "account", "q", "source", "destination");
    }

    @Test
    void everyTypedFieldRefusesABadValueByName() throws Exception {
        for (Route route : api.routes()) {
            JsonNode fields = fields(route);
            for (Map.Entry<String, JsonNode> field : fields.properties()) {
                for (String value : badValues(api.resolve(field.getValue()))) {
                    ObjectNode body = goodBody(route).put(field.getKey(), value);
                    assertThat(refusal(route, Map.of(), "", body.toString()))
                            .as("%s", route)
                            .startsWith(field.getKey())
                            .contains("'" + value + "'");
                }
            }
        }
    }

    private static List<String> badValues(JsonNode schema) {
        List<String> bad = new ArrayList<>();
        if (schema.path("type").toString().matches(".*(integer|number|boolean).*")
                || Stream.of("enum", "pattern", "format", "examples").anyMatch(schema::has)) {
            bad.add("-x-");
        }
        if (schema.has("minimum")) {
            bad.add(Long.toString(schema.get("minimum").asLong() - 1));
        }
        if (schema.has("exclusiveMinimum")) {
            bad.add(schema.get("exclusiveMinimum").asText());
        }
        if (schema.has("maximum")) {
            bad.add(Long.toString(schema.get("maximum").asLong() + 1));
        }
        switch (schema.path("format").asText()) {
            case "int32" -> bad.addAll(List.of("1.5", "2147483648", "1e999999999"));
            case "double" -> bad.addAll(List.of("NaN", "1e999"));
            case "date-time" -> bad.addAll(List.of("2026-03-01", "9999-01-01T00:00:00Z"));
            default -> {}
        }
        return bad;
    }

    /** Its required fields, each with a value of its type. */
    private ObjectNode goodBody(Route route) {
        ObjectNode good = ApiClient.JSON.createObjectNode();
        for (JsonNode name : body(route).path("required")) {
            JsonNode field = fields(route).get(name.asText());
            if (field.has("items")) {
                good.putArray(name.asText());
            } else {
                good.put(name.asText(), goodValue(field));
            }
        }
        return good;
    }

    private String goodValue(JsonNode described) {
        JsonNode schema = api.resolve(described);
        return schema.path("format").asText().equals("date-time")
                ? "2200-01-01T00:00:00Z"
                : schema.at("/enum/0").asText("1");
    }

    /** Sends these values, and a good one for every other parameter that is required. */
    private String refusal(Route route, Map<String, String> values, String more, String body) throws Exception {
        String path = route.path();
        StringJoiner query = new StringJoiner("&");
        for (JsonNode parameter : route.description().path("parameters")) {
            String name = parameter.get("name").asText();
            String value = values.getOrDefault(name, goodValue(parameter.get("schema")));
            if (parameter.get("in").asText().equals("path")) {
                path = path.replace("{" + name + "}", value);
            } else if (values.containsKey(name) || parameter.path("required").asBoolean()) {
                query.add(name + "=" + value);
            }
        }
        HttpResponse<String> answer = api.send(
                route.method(), path + "?" + query.add(more), fields(route).isMissingNode() ? "" : body);
        assertThat(answer.statusCode()).as("%s: %s", answer, answer.body()).isEqualTo(400);
        return ApiClient.JSON.readTree(answer.body()).get("detail").asText();
    }

    private static Stream<JsonNode> parameters(Route route, String in) {
        return route.description()
                .path("parameters")
                .valueStream()
                .filter(each -> each.get("in").asText().equals(in));
    }

    private JsonNode body(Route route) {
        return api.resolve(route.description().at("/requestBody/content/application~1json/schema"));
    }

    private JsonNode fields(Route route) {
        return body(route).path("properties");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "application/x-www-form-urlencoded", "text/plain"})
    void aBodyIsReadWhateverItsStatedType(String type) throws Exception {
        HttpResponse<String> answer = api.send(api.request("fabrics/lab/roles/preview")
                .header("Content-Type", type)
                .POST(BodyPublishers.ofString(
                        "\ufeff{\"rules\": [{\"pattern\": \"gpu-00*\", \"role\": \"50% & more\"}]}")));
        expect(answer, 200, List.of("/rules/0/role = 50% & more", "/rules/0/matched/adapters = 9"));
    }

    @Test
    void aTokenIsTradedForASession() throws Exception {
        String secret = api.json("POST", "tokens", "{'name': 'desk', 'role': 'viewer'}")
                .get("secret")
                .asText();
        HttpResponse<String> session = api.send(api.request("session")
                .header("Authorization", "Bearer " + secret)
                .POST(BodyPublishers.noBody()));
        expect(session, 200, List.of("/login/name = desk", "/login/role = viewer"));
        String cookie = session.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0];
        assertThat(api.get("session").at("/login/via").asText()).isEqualTo("loopback");
        expect(api.send(api.request("session").header("Cookie", cookie).DELETE()), 204, List.of());
        api.json("DELETE", "tokens/desk", "");
    }

    @Test
    @Timeout(120)
    void theLiveFeedTellsOfANewFabricWhichCanBeDeleted() throws Exception {
        try (Stream<String> events = api.follow("live")) {
            play("second");
            assertThat(events.anyMatch(line -> line.contains("\"fabric\":\"second\"")))
                    .isTrue();
        }
        api.json("DELETE", "fabrics/second", "");
        assertThat(api.get("fabrics").findValuesAsText("id")).contains("lab").doesNotContain("second");
    }

    @Test
    void aSimulationIsDrawnAndReplayedAndItsSettingsAreTheDefaultsOfAdvice() throws Exception {
        String sweep = done(
                "simulations",
                "'routings': 'min,ugal-l', 'traffic': 'shift', 'loads': [0.2], 'threshold': 500, 'warmUp': 100, 'cycles': 600");
        expect(api.send("GET", sweep, ""), 200, List.of("/curves has 2", "/curves/1/settings/threshold = 500"));
        assertThat(api.send("GET", sweep + "/curves.csv", "").body().lines()).hasSize(3);
        expect(api.send("GET", sweep + "/plot.svg", ""), 200, List.of("<svg", "ugal-l"));
        expect(api.send("GET", sweep + "/trace?load=0.2", ""), 400, List.of("one of this simulation's: min, ugal-l"));
        expect(
                api.send("GET", sweep + "/trace?routing=min&load=0.2", ""),
                200,
                List.of("routing min, traffic shift, load 0.2"));
        api.json("POST", sweep + "/replay", "{'routing': 'ugal-l', 'load': 0.2, 'fabric': 'run', 'speed': 'max'}");
        api.awaitJson("replays/run", replay -> replay.get("state").asText().equals("done"));

        String search = "ugal-advice/"
                + api.json("POST", "ugal-advice", "{'fabric': 'run', 'effort': 'quick'}")
                        .at("/task/id")
                        .asText();
        api.awaitJson(search, json -> !json.at("/task/ended").isNull());
        expect(
                api.send("GET", search, ""),
                200,
                List.of("/basis = recordedRun", "/load = 0.2", "/advice/recommended = inForce"));
        forget(search);
        forget(sweep);
        api.json("DELETE", "fabrics/run", "");
    }

    @Test
    void messagesGiveACurveOrACollective() throws Exception {
        String curve = done("message-runs", "'preset': 'sdr', 'operation': 'rdma-write', 'sizes': [65536, 8]");
        JsonNode sizes = api.get(curve).at("/result/sizes");
        assertThat(sizes.at("/1/gbps").asDouble())
                .isStrictlyBetween(sizes.at("/0/gbps").asDouble(), 8.0);
        String ring = done("message-runs", "'collective': 'all-reduce', 'bytes': 8192");
        assertThat(api.get(ring).at("/result/collective/messages").asInt()).isEqualTo(2 * 7 * 8);
        forget(ring);
    }

    /** The address of a task on a small network, once it is done. */
    private String done(String collection, String fields) throws Exception {
        String task = collection + "/"
                + api.json("POST", collection, "{'network': 'flatfly:4,2', " + fields + "}")
                        .at("/task/id")
                        .asText();
        JsonNode ended =
                api.awaitJson(task, json -> !json.at("/task/ended").isNull()).get("task");
        assertThat(ended.get("state").asText()).as("%s", ended).isEqualTo("done");
        return task;
    }

    private void forget(String task) throws Exception {
        String[] parts = task.split("/", 2);
        expect(api.send("POST", task + "/cancel", ""), 200, List.of("/task/state = done"));
        assertThat(api.get(parts[0]).findValuesAsText("id")).contains(parts[1]);
        api.json("DELETE", task, "");
        assertThat(api.get(parts[0]).findValuesAsText("id")).doesNotContain(parts[1]);
    }

    @Test
    void theDocumentIsTheOneThatThePageWasBuiltFrom() throws Exception {
        assertThat(api.document()
                        .equals(ApiClient.JSON.readTree(Path.of("openapi.json").toFile())))
                .as("server/openapi.json is current; run scripts/update-openapi")
                .isTrue();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void everyOperationHasBeenCalled() {
        assertThat(api.unanswered())
                .as("operations that need a row in requests.csv")
                .isEmpty();
    }
}

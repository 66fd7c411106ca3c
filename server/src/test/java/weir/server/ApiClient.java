package weir.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sends requests below {@code /api/v1}, and holds every answer to the OpenAPI document. */
final class ApiClient {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final String ROOT = "/api/v1/";

    /** One operation of the document. Its path is given below {@code /api/v1/}. */
    record Route(String method, String path, JsonNode description) {
        boolean matches(HttpRequest request) {
            return method.equals(request.method())
                    && request.uri().getRawPath().matches(ROOT + path.replaceAll("\\{\\w+}", "[^/]+"));
        }

        @Override
        public String toString() {
            return method + " " + path;
        }
    }

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI server;
    private final JsonNode document;
    private final JsonNode closedComponents;
    private final List<Route> routes = new ArrayList<>();
    private final Set<String> answered = ConcurrentHashMap.newKeySet();

    ApiClient(URI server) throws IOException, InterruptedException {
        this.server = server;
        document = JSON.readTree(http.send(request("openapi?format=json").build(), BodyHandlers.ofString())
                .body());
        document.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, description) -> routes.add(
                        new Route(method.toUpperCase(Locale.ROOT), path.substring(ROOT.length()), description))));
        closedComponents = document.get("components").deepCopy();
        closedComponents
                .get("schemas")
                .valueStream()
                .filter(schema -> schema.has("properties"))
                .forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
    }

    JsonNode document() {
        return document;
    }

    List<Route> routes() {
        return routes;
    }

    /** Those that have only refused a malformed request, or were never called. */
    List<Route> unanswered() {
        return routes.stream()
                .filter(route -> !answered.contains(route.toString()))
                .toList();
    }

    /** The schema itself, without references, defaults and null. */
    JsonNode resolve(JsonNode schema) {
        for (String first : List.of("/allOf/0", "/anyOf/0")) {
            if (schema.at(first).isObject()) {
                return resolve(schema.at(first));
            }
        }
        return schema.has("$ref") ? document.at(schema.get("$ref").asText().substring(1)) : schema;
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(server.resolve(ROOT).resolve(path)).timeout(Duration.ofMinutes(1));
    }

    /** @param body JSON with single quotes */
    HttpResponse<String> send(String method, String path, String body) throws IOException, InterruptedException {
        return send(request(path).method(method, BodyPublishers.ofString(body.replace('\'', '"'))));
    }

    HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = http.send(request.build(), BodyHandlers.ofString());
        check(answer, answer.body());
        return answer;
    }

    /** The lines of an answer that does not end. */
    Stream<String> follow(String path) throws IOException, InterruptedException {
        HttpResponse<Stream<String>> answer = http.send(request(path).build(), BodyHandlers.ofLines());
        check(answer, "");
        return answer.body();
    }

    JsonNode json(String method, String path, String body) throws IOException, InterruptedException {
        HttpResponse<String> answer = send(method, path, body);
        assertThat(answer.statusCode())
                .as("%s %s: %s", method, path, answer.body())
                .isBetween(200, 204);
        return JSON.readTree(answer.body());
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return json("GET", path, "");
    }

    JsonNode awaitJson(String path, Predicate<JsonNode> condition) {
        return await().atMost(Duration.ofMinutes(2)).until(() -> get(path), condition);
    }

    private void check(HttpResponse<?> answer, String body) throws IOException {
        String type = answer.headers().firstValue("Content-Type").orElse("").split(";", -1)[0];
        int status = answer.statusCode();
        Optional<Route> route =
                routes.stream().filter(each -> each.matches(answer.request())).findFirst();
        route.filter(any -> status != 400).map(Route::toString).ifPresent(answered::add);
        if (status >= 400) {
            assertThat(type).as("%s: %s", answer, body).isEqualTo("application/problem+json");
            assertThat(JSON.readTree(body).get("status").asInt()).isEqualTo(status);
        } else if (route.isPresent()) {
            JsonNode described = route.get().description().at("/responses/" + status);
            assertThat(described.isObject())
                    .as("%s documents status %s", route.get(), status)
                    .isTrue();
            assertThat(type.isEmpty() || described.path("content").has(type))
                    .as("%s documents %s", route.get(), type)
                    .isTrue();
            if (type.equals("application/json")) {
                ObjectNode schema =
                        described.get("content").get(type).get("schema").deepCopy();
                schema.set("components", closedComponents);
                assertThat(JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
                                .getSchema(schema)
                                .validate(JSON.readTree(body)))
                        .as("%s against its schema", answer)
                        .isEmpty();
            }
        }
    }
}

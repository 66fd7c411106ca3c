package weir.cli.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.cli.settings.Secret;
import weir.formats.UnusableInputException;
import weir.json.Json;
import weir.monitor.WebProxy;

/** The {@code --url} of a Weir that is serving, and requests to its API. A refusal becomes the command's error. */
public final class RunningWeir {
    private static final Duration CONNECT_WAIT = Duration.ofSeconds(10);
    private static final Duration ANSWER_WAIT = Duration.ofSeconds(60);
    private static final int MAX_JSON_BYTES = 16 << 20;
    private static final Set<Integer> CALLERS_FAULT = Set.of(400, 404, 409, 413);

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "http://127.0.0.1:8080",
            description = "The running Weir. A login there needs WEIR_TOKEN. Default: ${DEFAULT-VALUE}.")
    private String url = "";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private @Nullable HttpClient http;

    /** For a command that has a {@code --url} of its own. */
    public static RunningWeir at(String url, CommandSpec command) {
        RunningWeir weir = new RunningWeir();
        weir.url = url;
        weir.command = command;
        return weir;
    }

    /** A name as one segment of a path. */
    public static String segment(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** @param query names and values in turn; a pair whose value is null is left out */
    public URI address(String path, @Nullable Object... query) {
        if (url.contains("@")) {
            throw new UnusableInputException("--url cannot hold a user or password. Put a token in WEIR_TOKEN.");
        }
        StringJoiner pairs = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < query.length; i += 2) {
            if (query[i + 1] != null) {
                pairs.add(query[i] + "=" + URLEncoder.encode(String.valueOf(query[i + 1]), StandardCharsets.UTF_8));
            }
        }
        try {
            URI address = URI.create(url.strip().replaceFirst("/+$", "") + path + pairs);
            HttpRequest.newBuilder(address);
            return address;
        } catch (IllegalArgumentException e) {
            throw new UnusableInputException("--url must look like http://127.0.0.1:8080, not '" + url + "'.");
        }
    }

    public JsonNode get(String path, @Nullable Object... query) throws IOException, InterruptedException {
        return json(open(address(path, query)));
    }

    public JsonNode delete(URI address) throws IOException, InterruptedException {
        return json(send(HttpRequest.newBuilder(address).timeout(ANSWER_WAIT).DELETE()));
    }

    public JsonNode send(String method, URI address, Path file) throws IOException, InterruptedException {
        return json(send(HttpRequest.newBuilder(address)
                .header("Content-Type", "application/octet-stream")
                .method(method, HttpRequest.BodyPublishers.ofFile(file))));
    }

    public JsonNode put(URI address, Object document) throws IOException, InterruptedException {
        return sendJson("PUT", address, document);
    }

    public JsonNode post(URI address, Object document) throws IOException, InterruptedException {
        return sendJson("POST", address, document);
    }

    private JsonNode sendJson(String method, URI address, Object document) throws IOException, InterruptedException {
        return json(send(HttpRequest.newBuilder(address)
                .timeout(ANSWER_WAIT)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(
                                Json.configure(new ObjectMapper()).writeValueAsString(document)))));
    }

    public InputStream open(URI address) throws IOException, InterruptedException {
        return send(HttpRequest.newBuilder(address).timeout(ANSWER_WAIT));
    }

    private InputStream send(HttpRequest.Builder request) throws IOException, InterruptedException {
        Optional<WebProxy> proxy = WebProxy.to(address(""), System.getenv());
        if (http == null) {
            HttpClient.Builder client = BriefClient.to(address("")).connectTimeout(CONNECT_WAIT);
            proxy.ifPresent(via -> via.route(client));
            http = client.build();
        }
        proxy.ifPresent(via -> via.logIn(request));
        token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
        HttpResponse<InputStream> response;
        try {
            response = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
        } catch (ConnectException | HttpConnectTimeoutException e) {
            throw new IOException(
                    "No Weir answers at " + url + ". Start one with 'weir serve', or name another with --url.", e);
        } catch (SSLHandshakeException e) {
            throw new IOException(
                    "Cannot trust " + url + ": " + e.getMessage() + ". Check the name in --url, and that"
                            + " Java's trust store has the certificate's issuer.",
                    e);
        } catch (IOException e) {
            throw new IOException("The request to " + url + " failed: " + e.getMessage(), e);
        }
        if (response.statusCode() / 100 == 2) {
            return response.body();
        }
        JsonNode detail = json(response.body()).path("detail");
        if (!detail.isTextual()) {
            throw new IOException(url + " answered with status " + response.statusCode() + ". Is it a Weir?");
        }
        if (CALLERS_FAULT.contains(response.statusCode())) {
            throw new UnusableInputException(detail.asText());
        }
        throw new IOException(detail.asText());
    }

    /** Checked here, since the HTTP client would repeat a malformed one in its message. */
    private Optional<String> token() {
        Optional<String> token = Secret.TOKEN.read(command).map(String::strip);
        if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
            throw new UnusableInputException("WEIR_TOKEN must be one word, as 'weir token create' prints it.");
        }
        return token;
    }

    private JsonNode json(InputStream body) throws IOException {
        try (body) {
            return new ObjectMapper().readTree(body.readNBytes(MAX_JSON_BYTES));
        } catch (JsonProcessingException e) {
            throw new IOException(url + " does not answer as a Weir does. Check --url.", e);
        }
    }
}

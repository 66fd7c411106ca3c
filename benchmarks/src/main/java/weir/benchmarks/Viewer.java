package weir.benchmarks;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.fabric.Nanos;

/** Does what an open page does: at each notice of the live feed it fetches a fabric's whole frame and diagnosis. */
final class Viewer implements AutoCloseable {
    private static final Pattern END = Pattern.compile("\"end\"\\s*:\\s*\"([^\"]+)\"");
    private static final int HEAD_BYTES = 400;
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String url;
    private final String fabricPath;
    private final Semaphore notices = new Semaphore(0);
    private final ConcurrentNavigableMap<Long, Long> servedNanosBySlot = new ConcurrentSkipListMap<>();
    private final Thread fetcher = new Thread(this::fetchAtEachNotice, "viewer");

    Viewer(String url, FabricId fabric) {
        this.url = url;
        fabricPath = "/api/v1/fabrics/" + fabric;
        Thread listener = new Thread(this::listen, "viewer-notices");
        listener.setDaemon(true);
        listener.start();
        fetcher.start();
    }

    /** When it first held the frame and the diagnosis of this slot or a later one, if it has yet. */
    Optional<Long> servedNanos(long slotNanos) {
        return Optional.ofNullable(servedNanosBySlot.ceilingEntry(slotNanos)).map(Map.Entry::getValue);
    }

    /** How many slots from this one on it has held. */
    int shownSince(long slotNanos) {
        return servedNanosBySlot.tailMap(slotNanos).size();
    }

    void await(long slotNanos) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (servedNanos(slotNanos).isEmpty()) {
            if (System.nanoTime() - deadline > 0 || !fetcher.isAlive()) {
                throw new IOException("The API did not serve the sweep of " + Nanos.toInstant(slotNanos));
            }
            TimeUnit.MILLISECONDS.sleep(50);
        }
    }

    JsonObject diagnosis() throws IOException, InterruptedException {
        return JsonParser.parseString(text(fabricPath + "/diagnosis")).getAsJsonObject();
    }

    String text(String path) throws IOException, InterruptedException {
        return new String(get(path), StandardCharsets.UTF_8);
    }

    private void listen() {
        try (Stream<String> lines = http.send(
                        HttpRequest.newBuilder(URI.create(url + "/api/v1/live")).build(),
                        HttpResponse.BodyHandlers.ofLines())
                .body()) {
            lines.filter(line -> line.startsWith("data:")).forEach(line -> notices.release());
        } catch (IOException | UncheckedIOException | InterruptedException serverStopped) {
            fetcher.interrupt();
        }
    }

    private void fetchAtEachNotice() {
        try {
            notices.acquire(); // A fabric's first sweep has no frame.
            while (true) {
                notices.acquire();
                notices.drainPermits();
                long slot = Math.min(endOf(get(fabricPath + "/frame")), endOf(get(fabricPath + "/diagnosis")));
                servedNanosBySlot.putIfAbsent(slot, Nanos.now());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long endOf(byte[] json) throws IOException {
        Matcher end = END.matcher(new String(json, 0, Math.min(json.length, HEAD_BYTES), StandardCharsets.UTF_8));
        if (!end.find()) {
            throw new IOException("An answer does not begin with its period");
        }
        return Nanos.of(Instant.parse(end.group(1)));
    }

    private byte[] get(String path) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = http.send(
                HttpRequest.newBuilder(URI.create(url + path)).timeout(PATIENCE).build(),
                HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(path + " answered " + response.statusCode() + ": "
                    + new String(response.body(), StandardCharsets.UTF_8));
        }
        return response.body();
    }

    @Override
    public void close() {
        fetcher.interrupt();
    }
}

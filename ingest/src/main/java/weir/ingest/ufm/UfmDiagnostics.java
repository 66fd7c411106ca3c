package weir.ingest.ufm;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.fabric.counters.ReadTime;
import weir.formats.draft.DiagnosticsDraft;
import weir.formats.draft.Room;
import weir.formats.ufm.PortSample;
import weir.ingest.diagnostics.DiagnosticsOrigin;

/** The signals and serials of one telemetry endpoint, without its counters. */
public final class UfmDiagnostics implements DiagnosticsOrigin {

    /** No sweep waits for it, so a large answer may take its time. */
    public static final Duration TIMEOUT = Duration.ofMinutes(1);

    private static final Duration AFTER_A_FAILURE = Duration.ofSeconds(30);

    private final UfmSettings settings;
    private final Endpoint endpoint;
    private final HttpClient client = Endpoint.newClient();
    private boolean answered;

    /** @param settings with one endpoint */
    public UfmDiagnostics(UfmSettings settings) {
        this.settings = settings;
        endpoint = new Endpoint(settings.endpoints().get(0), settings);
    }

    @Override
    public String name() {
        return Endpoint.nameOf(settings.endpoints().get(0));
    }

    @Override
    public News read(long nowNanos, long oldestNanos) throws InterruptedException {
        List<String> problems = new ArrayList<>();
        long deadline = System.nanoTime() + settings.timeout().toNanos();
        List<PortSample> samples = endpoint.take(endpoint.ask(client), deadline, ReadTime.wall(nowNanos), problems);
        answered = !samples.isEmpty();
        DiagnosticsDraft readings = new DiagnosticsDraft(Room.unlimited());
        for (PortSample sample : samples) {
            sample.diagnostics(nowNanos)
                    .map(found -> found.at(Math.min(nowNanos, found.readNanos()), found.past()))
                    .ifPresent(found -> readings.add(sample.port(), found));
        }
        return new News(readings, problems);
    }

    @Override
    public Duration pause() {
        return answered ? UfmSource.DIAGNOSTICS_PERIOD : AFTER_A_FAILURE;
    }
}

package weir.ingest.ufm;

import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.NoNewSampleException;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.ufm.PortSample;
import weir.formats.ufm.UfmTopology;
import weir.ingest.tools.Sentences;

/**
 * Polls all endpoints at once, and joins their answers by port. Only a poll that finds a new sample becomes a sweep,
 * and a reading carries UFM's own sample time.
 * An endpoint that fails keeps its cables and loses its counters.
 */
public final class UfmSource implements Source {
    /** Gauges change at every sample, and each new version of them is stored. */
    static final Duration DIAGNOSTICS_PERIOD = Duration.ofMinutes(5);

    /** A sample that is older than the last one by more than this shows that UFM's clock was set back. */
    private static final Duration LONGEST_LAG = Duration.ofMinutes(15);

    private static final Comparator<PortSample> LEADING = Comparator.comparing(UfmSource::hasData)
            .thenComparingLong(sample -> sample.wallNanos().orElse(Long.MIN_VALUE));

    private final UfmSettings settings;
    private final List<Endpoint> endpoints;
    private final Topology cables;
    private final HttpClient client;
    private final SweepPace pace = new SweepPace();
    private final Map<PortId, Long> sentNanos = new HashMap<>();
    private FabricState state = FabricState.UNKNOWN;
    private @Nullable ReadTime diagnosedAt;

    /** @param cables from files, in place of those that UFM names; empty if there are none */
    public UfmSource(UfmSettings settings, Topology cables) {
        this.cables = cables;
        this.settings = settings;
        endpoints = settings.endpoints().stream()
                .map(address -> new Endpoint(address, settings))
                .toList();
        client = Endpoint.newClient();
    }

    @Override
    public String name() {
        return "ufm";
    }

    @Override
    public Provenance provenance() {
        return Provenance.MEASURED;
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        List<String> problems = new ArrayList<>();
        ReadTime now = clock.get();
        List<PortSample> samples = poll(now, problems);
        List<Cadence> cadences = endpoints.stream()
                .filter(endpoint -> endpoint.lastSamples().stream().anyMatch(UfmSource::hasData))
                .map(Endpoint::cadence)
                .toList();
        Slot sampled = pace.sweepFor(slot, cadences, now).orElseThrow(NoNewSampleException::new);
        if (samples.isEmpty()) {
            throw new SourceException(String.join(" ", problems));
        }
        refreshState(now, problems);
        return new Sweep(sampled, state, readings(samples, now), Sentences.capped(problems));
    }

    private List<PortSample> poll(ReadTime now, List<String> problems) throws InterruptedException {
        long deadline = System.nanoTime() + settings.timeout().toNanos();
        List<CompletableFuture<HttpResponse<InputStream>>> answers =
                endpoints.stream().map(endpoint -> endpoint.ask(client)).toList();
        List<PortSample> samples = new ArrayList<>();
        try {
            for (int i = 0; i < endpoints.size(); i++) {
                samples.addAll(endpoints.get(i).take(answers.get(i), deadline, now, problems));
            }
        } finally {
            answers.forEach(answer -> answer.cancel(true));
        }
        return samples;
    }

    private void refreshState(ReadTime now, List<String> problems) {
        // Of two cables on one port the first holds, so the newest sample goes first.
        List<PortSample> known = endpoints.stream()
                .flatMap(endpoint -> endpoint.lastSamples().stream())
                .sorted(Comparator.<PortSample>comparingLong(
                                sample -> sample.wallNanos().orElse(0))
                        .reversed())
                .toList();
        Set<String> conflicts = new LinkedHashSet<>();
        Topology topology = cables.nodeCount() > 0
                ? UfmTopology.withDeviceIds(cables, known)
                : UfmTopology.of(known, conflicts::add);
        if (!conflicts.isEmpty()) {
            problems.add("UFM's samples disagree: " + Sentences.list(conflicts) + ".");
        }
        if (!topology.equals(state.topology())) {
            state = state.with(topology);
        }
        if (diagnosedAt == null || now.nanosSince(diagnosedAt) >= DIAGNOSTICS_PERIOD.toNanos()) {
            Map<PortId, PortDiagnostics> byPort = new HashMap<>();
            for (PortSample sample : known) {
                sample.diagnostics(now.wallNanos())
                        .ifPresent(found -> byPort.merge(sample.port(), found, PortDiagnostics::with));
            }
            if (!byPort.equals(state.diagnostics().byPort())) {
                state = state.with(new Diagnostics(byPort));
            }
            diagnosedAt = byPort.isEmpty() ? null : now;
        }
    }

    /** A port has one time: that of its newest sample with data. Other samples add all but traffic counters. */
    private Readings readings(List<PortSample> samples, ReadTime now) {
        Map<PortId, List<PortSample>> byPort = samples.stream()
                .filter(sample -> !sample.counters().isEmpty() && isOwn(sample.port()))
                .collect(
                        Collectors.groupingBy(PortSample::port, TreeMap::new, Collectors.toCollection(ArrayList::new)));
        Readings.Builder readings = new Readings.Builder(byPort.size());
        Map<Long, ReadTime> times = new HashMap<>();
        byPort.forEach((port, own) -> {
            own.sort(LEADING);
            PortSample leading = own.get(own.size() - 1);
            OptionalLong nanos = leading.wallNanos();
            if (nanos.isPresent() && lags(port, nanos.getAsLong())) {
                return;
            }
            int row = readings.add(
                    port, nanos.isPresent() ? times.computeIfAbsent(nanos.getAsLong(), ReadTime::wall) : now);
            for (PortSample sample : own) {
                sample.counters().forEach((register, value) -> {
                    if (!register.counter().kind().movesWithTraffic()
                            || sample.wallNanos().equals(nanos)) {
                        readings.set(row, register, value);
                    }
                });
            }
        });
        return readings.build();
    }

    /** When a fast endpoint fails, a slow one's older values must not pass for counters that were cleared. */
    private boolean lags(PortId port, long nanos) {
        long behind = sentNanos.getOrDefault(port, nanos) - nanos;
        if (behind > 0 && behind < LONGEST_LAG.toNanos()) {
            return true;
        }
        sentNanos.put(port, nanos);
        return false;
    }

    private boolean isOwn(PortId port) {
        int link = state.topology().link(port);
        return link == Topology.ABSENT
                ? settings.shard().holds(port.guid())
                : settings.shard().reads(state.topology(), link);
    }

    private static boolean hasData(PortSample sample) {
        return sample.counters().containsKey(Counter.XMIT_DATA.extended())
                || sample.counters().containsKey(Counter.XMIT_DATA.basic());
    }
}

package weir.server.metrics;

import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the samples of one scrape in any order, and writes them in Prometheus's text format. */
final class Exposition {
    private static final double BYTES_PER_GIGABIT = 1e9 / Byte.SIZE;

    private record Family(String name, String help) {}

    private final Map<Family, Map<Labels, Double>> gauges = new HashMap<>();
    private final List<MetricSnapshot> counters = new ArrayList<>();

    /** An unknown value, NaN, leaves no series. */
    void gauge(String name, String help, Labels labels, double value) {
        if (!Double.isNaN(value)) {
            gauges.computeIfAbsent(new Family(name, help), first -> new HashMap<>())
                    .put(labels, value);
        }
    }

    /** In bytes a second, as Prometheus's conventions ask. */
    void bandwidth(String name, String help, Labels labels, double gbps) {
        gauge(name, help, labels, gbps * BYTES_PER_GIGABIT);
    }

    /** The writer appends {@code _total} to the name. */
    void counter(String name, String help, long value) {
        counters.add(new CounterSnapshot(
                new MetricMetadata(name, help),
                List.of(CounterSnapshot.CounterDataPointSnapshot.builder()
                        .value((double) value)
                        .build())));
    }

    String text() throws IOException {
        List<MetricSnapshot> all = new ArrayList<>(counters);
        gauges.forEach((family, samples) -> all.add(new GaugeSnapshot(
                new MetricMetadata(family.name(), family.help()),
                samples.entrySet().stream()
                        .map(sample -> GaugeSnapshot.GaugeDataPointSnapshot.builder()
                                .labels(sample.getKey())
                                .value(sample.getValue())
                                .build())
                        .toList())));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(out, new MetricSnapshots(all), EscapingScheme.UNDERSCORE_ESCAPING);
        return out.toString(StandardCharsets.UTF_8);
    }
}

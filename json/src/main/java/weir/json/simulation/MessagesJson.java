package weir.json.simulation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;
import weir.simulator.messages.Cluster;
import weir.simulator.messages.CollectiveRun;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.messages.SizeSweep;
import weir.simulator.messages.TraceRun;
import weir.simulator.routing.Algorithm;

/** A simulation of messages. Exactly one of {@code sizes}, {@code collective} and {@code trace} is not null. */
public record MessagesJson(
        MessageSettingsJson settings,
        @Nullable List<MessageSizeJson> sizes,
        @Nullable CollectiveJson collective,
        @Nullable MessageTraceJson trace,
        Provenance provenance) {
    /** What was simulated, with every default filled in. Buffers are flits, and delays are cycles. */
    public record MessageSettingsJson(
            String network,
            int terminals,
            String routing,
            String preset,
            String operation,
            double linkGbps,
            int flitBytes,
            double cycleNanos,
            Switching switching,
            int vcs,
            int buffer,
            int linkDelay,
            int routerDelay,
            long seed) {
        public static MessageSettingsJson of(Cluster cluster, Algorithm routing, Operation operation) {
            LinkPreset preset = cluster.preset();
            RouterModel model = cluster.model();
            return new MessageSettingsJson(
                    cluster.shape().name(),
                    cluster.terminals(),
                    routing.word(),
                    preset.word(),
                    operation.word(),
                    preset.wire().gbps(),
                    preset.wire().flitBytes(),
                    preset.cycleNanos(),
                    model.switching(),
                    model.lanes(),
                    model.bufferFlits(),
                    model.linkDelay(),
                    model.routerDelay(),
                    cluster.seed());
        }
    }

    /** @param gbps of a stream of such messages */
    public record MessageSizeJson(long bytes, double latencyMicros, double gbps) {}

    /** @param gbps the buffer's size over the time */
    public record CollectiveJson(
            String name, int ranks, long bytes, long messages, double completionMicros, double gbps, double busGbps) {}

    /** Completion counts from the first message's time. */
    public record MessageTraceJson(
            int messages,
            long bytes,
            double completionMicros,
            double meanLatencyMicros,
            double latency99Micros,
            double maxLatencyMicros) {}

    public static MessagesJson of(MessageSettingsJson settings, List<SizeSweep.Point> points) {
        List<MessageSizeJson> sizes = points.stream()
                .map(point -> new MessageSizeJson(point.bytes(), micros(point.latencyNanos()), point.gbps()))
                .toList();
        return new MessagesJson(settings, sizes, null, null, Provenance.SIMULATED);
    }

    public static MessagesJson of(MessageSettingsJson settings, CollectiveRun run, CollectiveRun.Result result) {
        CollectiveJson collective = new CollectiveJson(
                run.collective().word(),
                run.ranks(),
                run.bytes(),
                result.messages(),
                micros(result.completionNanos()),
                result.gbps(),
                result.busGbps());
        return new MessagesJson(settings, null, collective, null, Provenance.SIMULATED);
    }

    public static MessagesJson of(MessageSettingsJson settings, TraceRun.Result result) {
        MessageTraceJson trace = new MessageTraceJson(
                result.messages(),
                result.bytes(),
                micros(result.completionNanos()),
                micros(result.meanLatencyNanos()),
                micros(result.latency99Nanos()),
                micros(result.maxLatencyNanos()));
        return new MessagesJson(settings, null, null, trace, Provenance.SIMULATED);
    }

    /** To the picosecond, which drops the noise of binary fractions. */
    private static double micros(double nanos) {
        return Math.rint(nanos * 1e3) / 1e6;
    }
}

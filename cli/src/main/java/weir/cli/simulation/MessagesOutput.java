package weir.cli.simulation;

import static weir.cli.output.Terminal.column;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import weir.cli.output.Terminal;
import weir.formats.export.Csv;
import weir.formats.export.LinePlot;
import weir.json.simulation.MessagesJson;
import weir.json.simulation.MessagesJson.CollectiveJson;
import weir.json.simulation.MessagesJson.MessageSettingsJson;
import weir.json.simulation.MessagesJson.MessageSizeJson;
import weir.json.simulation.MessagesJson.MessageTraceJson;
import weir.simulator.Words;

/** The results of {@code weir simulate messages} as text, CSV and a plot. */
final class MessagesOutput {
    private static final List<Csv.Column<MessageSizeJson>> SIZES = List.of(
            new Csv.Column<>("bytes", MessageSizeJson::bytes),
            new Csv.Column<>("latency_us", MessageSizeJson::latencyMicros),
            new Csv.Column<>("gbps", MessageSizeJson::gbps));
    private static final List<Csv.Column<CollectiveJson>> COLLECTIVE = List.of(
            new Csv.Column<>("collective", CollectiveJson::name),
            new Csv.Column<>("ranks", CollectiveJson::ranks),
            new Csv.Column<>("bytes", CollectiveJson::bytes),
            new Csv.Column<>("messages", CollectiveJson::messages),
            new Csv.Column<>("completion_us", CollectiveJson::completionMicros),
            new Csv.Column<>("gbps", CollectiveJson::gbps),
            new Csv.Column<>("bus_gbps", CollectiveJson::busGbps));
    private static final List<Csv.Column<MessageTraceJson>> TRACE = List.of(
            new Csv.Column<>("messages", MessageTraceJson::messages),
            new Csv.Column<>("bytes", MessageTraceJson::bytes),
            new Csv.Column<>("completion_us", MessageTraceJson::completionMicros),
            new Csv.Column<>("mean_latency_us", MessageTraceJson::meanLatencyMicros),
            new Csv.Column<>("latency_99_us", MessageTraceJson::latency99Micros),
            new Csv.Column<>("max_latency_us", MessageTraceJson::maxLatencyMicros));

    private MessagesOutput() {}

    static void print(MessagesJson result, Terminal text) {
        MessageSettingsJson settings = result.settings();
        text.line("Simulated " + title(settings) + ": routing " + settings.routing() + ", "
                + Words.of(settings.switching()) + ", links of "
                + Terminal.decimal(settings.linkGbps()) + " Gb/s.");
        if (result.sizes() != null) {
            text.table(
                    "Latency of one message, and bandwidth of a stream",
                    result.sizes().stream(),
                    column("bytes", MessageSizeJson::bytes),
                    column("us", size -> Terminal.decimal(size.latencyMicros())),
                    column("Gb/s", size -> Terminal.decimal(size.gbps())));
        }
        if (result.collective() != null) {
            CollectiveJson run = result.collective();
            text.line("");
            text.line("Collective  " + run.name() + " of " + run.bytes() + " bytes on " + run.ranks() + " ranks, in "
                    + run.messages() + (run.messages() == 1 ? " message" : " messages"));
            text.line("Done after  " + Terminal.decimal(run.completionMicros()) + " us");
            text.line("Bandwidth   " + Terminal.decimal(run.gbps()) + " Gb/s; bus bandwidth "
                    + Terminal.decimal(run.busGbps()) + " Gb/s");
        }
        if (result.trace() != null) {
            MessageTraceJson run = result.trace();
            text.line("");
            text.line("Messages    " + run.messages() + ", of " + run.bytes() + " bytes in all");
            text.line("Done after  " + Terminal.decimal(run.completionMicros()) + " us");
            text.line("Latency     " + Terminal.decimal(run.meanLatencyMicros()) + " us; 99% within "
                    + Terminal.decimal(run.latency99Micros()) + ", all within "
                    + Terminal.decimal(run.maxLatencyMicros()));
        }
    }

    static String table(MessagesJson result) {
        if (result.sizes() != null) {
            return Csv.of(SIZES, result.sizes());
        }
        return result.collective() != null
                ? Csv.of(COLLECTIVE, List.of(result.collective()))
                : Csv.of(TRACE, List.of(Objects.requireNonNull(result.trace())));
    }

    /** Only a sweep of sizes has one. */
    static LinePlot figure(MessagesJson result) {
        MessageSettingsJson settings = result.settings();
        List<MessageSizeJson> sizes = Objects.requireNonNull(result.sizes());
        LinePlot.Axis bytes = LinePlot.Axis.logarithmic("Message size", "bytes");
        Function<ToDoubleFunction<MessageSizeJson>, List<LinePlot.Series>> series = y -> List.of(new LinePlot.Series(
                settings.operation(),
                sizes.stream()
                        .map(size -> new LinePlot.Point((double) size.bytes(), y.applyAsDouble(size)))
                        .toList()));
        return new LinePlot(
                title(settings) + ", simulated",
                List.of(
                        new LinePlot.Panel(
                                "Latency",
                                bytes,
                                LinePlot.Axis.logarithmic("One message", "µs"),
                                series.apply(MessageSizeJson::latencyMicros)),
                        new LinePlot.Panel(
                                "Bandwidth",
                                bytes,
                                LinePlot.Axis.linear("A stream", "Gb/s"),
                                series.apply(MessageSizeJson::gbps))));
    }

    private static String title(MessageSettingsJson settings) {
        return settings.operation() + " on " + settings.network() + " with the preset " + settings.preset();
    }
}

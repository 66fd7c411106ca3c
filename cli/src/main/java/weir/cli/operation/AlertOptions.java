package weir.cli.operation;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.monitor.incidents.Filter;
import weir.monitor.incidents.Receiver;

/** Who is told of incidents. Each option repeats, and one value may hold several URLs, each followed by its filter. */
final class AlertOptions {
    private static final Pattern BEFORE_A_URL = Pattern.compile("\\s+(?=[A-Za-z]+://)");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--webhook",
            paramLabel = "URL",
            description =
                    "Post incidents here, as Alertmanager posts to a webhook. A filter may follow the URL of any receiver:"
                            + " 'URL severity=critical kind!=slowHost'.")
    private List<String> webhooks = new ArrayList<>();

    @Option(names = "--alertmanager", paramLabel = "URL", description = "Send incidents to this Alertmanager.")
    private List<String> alertmanagers = new ArrayList<>();

    @Option(
            names = "--slack",
            paramLabel = "URL",
            description = "Post incidents to this incoming webhook. WEIR_SLACK keeps it out of the process list.")
    private List<String> slacks = new ArrayList<>();

    /** @param page where alerts link to */
    List<Receiver> receivers(Supplier<URI> page) {
        return Stream.of(
                        parse(Receiver.Form.WEBHOOK, webhooks, page),
                        parse(Receiver.Form.ALERTMANAGER, alertmanagers, page),
                        parse(Receiver.Form.SLACK, slacks, page))
                .flatMap(receivers -> receivers)
                .toList();
    }

    /** Not a converter, since picocli would repeat the secret in its message. */
    private Stream<Receiver> parse(Receiver.Form form, List<String> values, Supplier<URI> page) {
        return values.stream()
                .flatMap(value -> BEFORE_A_URL.splitAsStream(value.strip()))
                .map(text -> List.of(text.split("\\s+", -1)))
                .map(words -> {
                    Filter filter = usable("filter", form, () -> Filter.parse(words.subList(1, words.size())));
                    return usable("URL", form, () -> Receiver.parse(form, words.get(0), filter, page.get()));
                });
    }

    private <T> T usable(String what, Receiver.Form form, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    command.commandLine(),
                    "A " + what + " of --" + Wording.word(form) + " is unusable: " + e.getMessage());
        }
    }
}

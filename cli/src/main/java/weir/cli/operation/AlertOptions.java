package weir.cli.operation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.monitor.incidents.Receiver;

/** Who is told of incidents. Each option repeats, and one value may hold several URLs with spaces between them. */
final class AlertOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--webhook",
            paramLabel = "URL",
            description = "Post incidents here, as Alertmanager posts to a webhook.")
    private List<String> webhooks = new ArrayList<>();

    @Option(names = "--alertmanager", paramLabel = "URL", description = "Send incidents to this Alertmanager.")
    private List<String> alertmanagers = new ArrayList<>();

    @Option(
            names = "--slack",
            paramLabel = "URL",
            description = "Post incidents to this incoming webhook. WEIR_SLACK keeps it out of the process list.")
    private List<String> slacks = new ArrayList<>();

    List<Receiver> receivers() {
        return Stream.of(
                        parse(Receiver.Form.WEBHOOK, webhooks),
                        parse(Receiver.Form.ALERTMANAGER, alertmanagers),
                        parse(Receiver.Form.SLACK, slacks))
                .flatMap(List::stream)
                .toList();
    }

    /** Not a converter, since picocli would repeat the secret in its message. */
    private List<Receiver> parse(Receiver.Form form, List<String> values) {
        try {
            return values.stream()
                    .flatMap(value -> Stream.of(value.strip().split("\\s+", -1)))
                    .map(url -> Receiver.parse(form, url))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    command.commandLine(), "A URL of --" + Wording.word(form) + " is unusable: " + e.getMessage());
        }
    }
}

package weir.cli.operation;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.ingest.KafkaSettings;

/** A Kafka elsewhere. */
final class KafkaOptions {
    private static final Pattern HOSTS = Pattern.compile("[^\\s,]+:\\d{1,5}(\\s*,\\s*[^\\s,]+:\\d{1,5})*");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--kafka", paramLabel = "HOSTS", description = "Kafka's brokers, as host:port,host:port.")
    private @Nullable String hosts;

    @Option(names = "--kafka-topic", paramLabel = "NAME", description = "The topic of sweeps (default: weir.sweeps).")
    private @Nullable String topic;

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "A properties file of Kafka client settings, such as those for TLS and SASL.")
    private @Nullable Path config;

    Optional<KafkaSettings> settings() {
        if (hosts == null) {
            return Optional.empty();
        }
        if (!HOSTS.matcher(hosts).matches()) {
            throw new ParameterException(
                    command.commandLine(),
                    "--kafka takes host:port, or several with commas between, not '" + hosts + "'");
        }
        return Optional.of(new KafkaSettings(
                hosts, topic != null ? topic : KafkaSettings.of(hosts).topic(), clientProperties()));
    }

    private Map<String, String> clientProperties() {
        Properties properties = new Properties();
        if (config != null) {
            try {
                properties.load(new StringReader(Files.readString(config).replace("\uFEFF", "")));
            } catch (IOException | IllegalArgumentException e) {
                throw new ParameterException(
                        command.commandLine(), "--kafka-config " + config + " cannot be read: " + e);
            }
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(
                        name -> name, name -> properties.getProperty(name).strip()));
    }
}

package weir.cli.operation;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.Converters;
import weir.monitor.serve.Housekeeping;
import weir.store.RetentionPolicy;

/** How much of the past is kept. */
final class RetentionOptions {
    private static final long SMALLEST_BUDGET = 1L << 30;
    private static final long SMALLEST_KAFKA_BUDGET = 64L << 20;
    private static final Duration SHORTEST = Duration.ofHours(1);
    private static final Duration LONGEST = Duration.ofDays(36_500);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--disk-budget",
            paramLabel = "SIZE",
            defaultValue = "20G",
            converter = Converters.Bytes.class,
            description = "For the database and the embedded Kafka. The oldest raw data goes first (default: 20G).")
    private long budgetBytes;

    @Option(
            names = "--kafka-budget",
            paramLabel = "SIZE",
            converter = Converters.Bytes.class,
            description = "For the topic (default: an eighth of --disk-budget; a site's own Kafka is left as it is).")
    private @Nullable Long kafkaBytes;

    @Option(
            names = "--keep-raw",
            paramLabel = "D",
            defaultValue = "7d",
            description = "How long monitored fabrics' raw counters are kept (default: 7d).")
    private Duration raw = Duration.ZERO;

    @Option(
            names = "--keep-minutes",
            paramLabel = "D",
            defaultValue = "35d",
            description = "How long rollups to minutes are kept (default: 35d).")
    private Duration minutes = Duration.ZERO;

    @Option(
            names = "--keep-hours",
            paramLabel = "D",
            defaultValue = "400d",
            description =
                    "How long rollups to hours, jobs' accounts, incidents, advice and the audit log are kept (default: 400d).")
    private Duration hours = Duration.ZERO;

    Housekeeping.Settings settings(boolean embeddedKafka) {
        if (budgetBytes < SMALLEST_BUDGET) {
            throw usage("--disk-budget must be 1G or more");
        }
        if (kafkaBytes != null && kafkaBytes < SMALLEST_KAFKA_BUDGET) {
            throw usage("--kafka-budget must be 64M or more");
        }
        if (kafkaBytes != null && embeddedKafka && kafkaBytes > budgetBytes / 2) {
            throw usage("--kafka-budget comes out of --disk-budget, and may take half of it at most");
        }
        return new Housekeeping.Settings(
                new RetentionPolicy(
                        budgetBytes,
                        age("--keep-raw", raw),
                        age("--keep-minutes", minutes),
                        age("--keep-hours", hours)),
                kafkaBytes);
    }

    /** A bare number means seconds, so the lower bound also saves the data of whoever meant days. */
    private Duration age(String option, Duration age) {
        if (age.compareTo(SHORTEST) < 0 || age.compareTo(LONGEST) > 0) {
            throw usage(option + " must lie between 1h and 36500d. Give it with its unit, as in 30d");
        }
        return age;
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}

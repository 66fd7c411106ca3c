package weir.cli.output;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.logging.ConsoleHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Until Quarkus has read its settings, its log manager queues every record, Kafka's debug output included. */
public final class Logging {
    // Held here because a logger that nobody refers to can be collected, and its level with it.
    private static final List<Logger> NOISY = Stream.of("org.apache.kafka", "kafka", "state.change.logger")
            .map(Logger::getLogger)
            .toList();

    private Logging() {}

    public static void quietUntilQuarkusBoots() {
        // Kafka loads Log4j, which logs an error if Ctrl-C comes before it has added its hook.
        System.setProperty("log4j.shutdownHookEnabled", "false");
        Logger.getLogger("").setLevel(Level.WARNING);
        NOISY.forEach(logger -> logger.setLevel(Level.SEVERE));
    }

    /** For a command that runs long and never boots Quarkus. Weir reports Kafka's failures itself, once each. */
    public static void toStandardError() {
        ConsoleHandler console = new ConsoleHandler();
        console.setFormatter(new Formatter() {
            @Override
            public String format(LogRecord entry) {
                return entry.getInstant().truncatedTo(ChronoUnit.SECONDS) + "  "
                        + Terminal.printable(
                                formatMessage(entry) + (entry.getThrown() == null ? "" : ": " + entry.getThrown()))
                        + "\n";
            }
        });
        Logger root = Logger.getLogger("");
        Stream.of(root.getHandlers()).forEach(root::removeHandler);
        root.addHandler(console);
        NOISY.forEach(logger -> logger.setLevel(Level.OFF));
    }
}

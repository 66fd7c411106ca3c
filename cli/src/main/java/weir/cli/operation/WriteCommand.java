package weir.cli.operation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.output.ExitStatus;
import weir.cli.output.Logging;
import weir.cli.output.StopSignal;
import weir.cli.output.Terminal;
import weir.ingest.KafkaSettings;
import weir.ingest.StoreWriter;
import weir.monitor.StartupException;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.StoreException;

@Command(
        name = "write",
        sortOptions = false,
        description = "Stores sweeps from a site's Kafka in its database. Several writers share the work.",
        footer = {
            "%nExamples:",
            "  weir write --kafka kafka1:9093 --kafka-config client.properties \\",
            "    --database jdbc:postgresql://db/weir"
        })
public final class WriteCommand implements Callable<Integer> {
    private static final Duration STOP_WAIT = Duration.ofSeconds(15);
    private static final Duration LOOK_EVERY = Duration.ofMillis(250);
    private static final Duration COUNTS_EVERY = Duration.ofSeconds(10);

    @Spec
    private CommandSpec command;

    @Mixin
    private KafkaOptions kafka;

    @Mixin
    private DatabaseOptions database;

    @Mixin
    private Terminal terminal;

    record Result(long written, long setAside, long expired) {}

    @Override
    public Integer call() throws IOException {
        KafkaSettings brokers = kafka.settings().orElseThrow(() -> usage("Name Kafka's brokers with --kafka"));
        DatabaseSettings server = database.settings().orElseThrow(() -> usage("Name the database with --database"));
        Logging.toStandardError();
        try (StopSignal stop = new StopSignal(STOP_WAIT);
                Store store = open(server)) {
            StoreWriter writer = new StoreWriter(brokers, store);
            int exitStatus = ExitStatus.FAILED;
            try (writer) {
                writer.start();
                terminal.note("Writing from Kafka at " + brokers + ", as " + server + ". Ctrl-C stops.");
                follow(writer);
                terminal.note("weir: the writer has failed.");
            } catch (InterruptedException stopped) {
                exitStatus = ExitStatus.DONE;
            }
            StoreWriter.Status last = writer.status();
            terminal.result(
                    new Result(last.written(), last.setAside(), last.expired()), text -> text.line(counts(last)));
            return exitStatus;
        }
    }

    private static Store open(DatabaseSettings server) {
        try {
            return Store.open(server);
        } catch (StoreException e) {
            throw new StartupException(String.valueOf(e.getMessage()), e);
        }
    }

    /** Prints a line now and then, and at once when the partitions change or a message is lost. */
    private void follow(StoreWriter writer) throws InterruptedException {
        StoreWriter.Status shown = writer.status();
        long shownNanos = System.nanoTime();
        while (writer.isRunning()) {
            StoreWriter.Status now = writer.status();
            if (!now.partitions().equals(shown.partitions())
                    || now.setAside() + now.expired() > shown.setAside() + shown.expired()
                    || System.nanoTime() - shownNanos >= COUNTS_EVERY.toNanos()) {
                terminal.note(Instant.now().truncatedTo(ChronoUnit.SECONDS) + "  partitions " + now.partitions() + "  "
                        + counts(now) + ", "
                        + (now.lag().isPresent() ? now.lag().getAsLong() + " waiting" : "lag unknown"));
                shown = now;
                shownNanos = System.nanoTime();
            }
            Thread.sleep(LOOK_EVERY.toMillis());
        }
    }

    private static String counts(StoreWriter.Status status) {
        return status.written() + " written, " + status.setAside() + " set aside, " + status.expired() + " expired";
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}

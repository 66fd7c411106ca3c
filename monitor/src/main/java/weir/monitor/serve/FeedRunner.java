package weir.monitor.serve;

import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.sweep.Source;
import weir.ingest.Collector;
import weir.ingest.Sink;

/** Sweeps one source into Kafka on a thread of its own, just as a separate collector would. */
final class FeedRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FeedRunner.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final MonitorSettings.Feed feed;
    private final Thread thread;
    private List<String> lastProblems = List.of();

    FeedRunner(MonitorSettings.Feed feed, Sink sink) {
        this.feed = feed;
        thread = new Thread(() -> run(sink), "weir-collector-" + feed.fabric());
        thread.start();
    }

    private void run(Sink sink) {
        try (Source source = feed.source();
                sink) {
            new Collector(feed.fabric(), feed.collector(), source, feed.interval(), sink, this::logNewProblems)
                    .run(Long.MAX_VALUE);
        } catch (InterruptedException stopped) {
            LOG.debug("Stopped sweeping {}", feed.fabric());
        }
    }

    private void logNewProblems(Collector.Report report) {
        report.problems().stream()
                .filter(problem -> !lastProblems.contains(problem))
                .forEach(problem -> LOG.warn("Fabric {}: {}", feed.fabric(), problem));
        lastProblems = report.problems();
    }

    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(STOP_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

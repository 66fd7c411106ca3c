package weir.monitor.serve;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.demand.Roles;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.TableLoader;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;
import weir.ingest.Sink;
import weir.ingest.spool.SpoolingSink;
import weir.monitor.incidents.Receiver;
import weir.store.DatabaseSettings;

/**
 * @param kafka the site's own, or null to run one in the data folder
 * @param database likewise
 * @param writes whether this process stores sweeps, or leaves that to writers elsewhere
 * @param feeds the sources that this process sweeps itself; collectors elsewhere need no setting here
 * @param defaults for every fabric that has no such setting of its own
 * @param receivers who is told of incidents
 * @param roles what each kind of host is for, in every fabric that has no roles of its own
 */
public record MonitorSettings(
        Path dataFolder,
        @Nullable KafkaSettings kafka,
        @Nullable DatabaseSettings database,
        boolean writes,
        List<Feed> feeds,
        Spooling spooling,
        FabricSettings defaults,
        List<Receiver> receivers,
        Roles roles,
        Housekeeping.Settings retention) {
    /** Of the fabrics that this process simulates. */
    Map<FabricId, TableLoader> tableLoaders() {
        Map<FabricId, TableLoader> loaders = new HashMap<>();
        feeds.forEach(feed -> feed.source().tableLoader().ifPresent(loader -> loaders.put(feed.fabric(), loader)));
        return loaders;
    }

    /** A source, the fabric that it reads, and how often. */
    public record Feed(FabricId fabric, String collector, Source source, Duration interval) {}

    /** Where feeds keep their sweeps while a Kafka elsewhere is away, and how much of them each may keep. */
    public record Spooling(Path folder, long limitBytes) {
        /** Each feed has a spool for each Kafka, so that sweeps never go to another than they were meant for. */
        public Sink open(Feed feed, KafkaSettings kafka) throws IOException {
            String owner = String.join("\n", feed.collector(), kafka.bootstrapServers(), kafka.topic());
            String name = feed.fabric() + "-"
                    + Digest.of(owner.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 12);
            return new SpoolingSink(folder.resolve(name), limitBytes, new KafkaSink(kafka));
        }
    }
}

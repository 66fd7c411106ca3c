package weir.ingest.tools;

import java.time.Duration;
import java.util.Map;
import weir.fabric.sweep.Shard;

/**
 * How the InfiniBand tools are run.
 *
 * @param adapter shared by all copies of these settings, so that a source and its tools use the same port
 * @param environment added to the variables that the tools inherit
 * @param shard the part of the fabric whose counters are read; discovery always covers all of it
 * @param keys the M_Keys, which discovery and the checks of LIDs need where they are enforced
 */
public record ToolSettings(
        Adapter adapter,
        Deadlines deadlines,
        Refresh refresh,
        Map<String, String> environment,
        Shard shard,
        ManagementKeys keys) {

    /**
     * @param call after which a counter call is killed
     * @param sweep after which a sweep turns to no further node
     * @param discovery after which a call for cables or tables is killed
     */
    public record Deadlines(Duration call, Duration sweep, Duration discovery) {
        public Deadlines {
            requirePositive(call, sweep, discovery);
        }
    }

    /**
     * @param cables how often the cables of a quiet fabric are read
     * @param tables how often its tables are read
     * @param earlyPause the least time between two discoveries, however often one is asked for
     */
    public record Refresh(Duration cables, Duration tables, Duration earlyPause) {
        public Refresh {
            requirePositive(cables, tables, earlyPause);
        }
    }

    public ToolSettings {
        environment = Map.copyOf(environment);
    }

    public static ToolSettings defaults() {
        return new ToolSettings(
                Adapter.ANY,
                new Deadlines(Duration.ofSeconds(5), Duration.ofMinutes(2), Duration.ofMinutes(5)),
                new Refresh(Duration.ofMinutes(5), Duration.ofMinutes(15), Duration.ofSeconds(30)),
                Map.of(),
                Shard.WHOLE,
                new ManagementKeys(ManagementKey.NONE, null));
    }

    public ToolSettings withAdapter(String name, int port) {
        return new ToolSettings(Adapter.of(name, port), deadlines, refresh, environment, shard, keys);
    }

    public ToolSettings withDeadlines(Duration call, Duration sweep, Duration discovery) {
        return new ToolSettings(adapter, new Deadlines(call, sweep, discovery), refresh, environment, shard, keys);
    }

    public ToolSettings withRefresh(Duration cables, Duration tables, Duration earlyPause) {
        return new ToolSettings(adapter, deadlines, new Refresh(cables, tables, earlyPause), environment, shard, keys);
    }

    public ToolSettings withEnvironment(Map<String, String> variables) {
        return new ToolSettings(adapter, deadlines, refresh, variables, shard, keys);
    }

    public ToolSettings withShard(Shard part) {
        return new ToolSettings(adapter, deadlines, refresh, environment, part, keys);
    }

    public ToolSettings withKeys(ManagementKeys all) {
        return new ToolSettings(adapter, deadlines, refresh, environment, shard, all);
    }

    /** The key for tools that walk the whole subnet. */
    public ManagementKey managementKey() {
        return keys.subnet();
    }

    private static void requirePositive(Duration... times) {
        for (Duration time : times) {
            if (time.isNegative() || time.isZero()) {
                throw new IllegalArgumentException("a deadline or period must be above zero, not " + time);
            }
        }
    }
}

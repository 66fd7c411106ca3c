package weir.ingest.tools;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Guid;
import weir.fabric.management.SubnetManager;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;

/**
 * Notices the subnet manager's heavy sweeps, at the cost of one query, from the count of the packets that it has sent.
 * A light sweep asks each switch once, usually every 10 s. A heavy one asks every port several times, and only then
 * do tables change. One thread uses it.
 */
public final class SweepWatch {
    private static final Logger LOG = LoggerFactory.getLogger(SweepWatch.class);
    private static final double LIGHT_SWEEPS_PER_SECOND = 0.2;

    /** Each answer to this question counts too, whoever asks. */
    private static final int OTHER_QUESTIONS = 16;

    private final Subnet subnet;
    private Optional<SubnetManager> last = Optional.empty();
    private long lastNanos = System.nanoTime();

    public SweepWatch(Subnet subnet) {
        this.subnet = subnet;
    }

    /** Whether, since the last call, the master has swept heavily, appeared, vanished or given way to another. */
    public boolean swept(Topology topology) throws InterruptedException {
        Optional<SubnetManager> before = last;
        double seconds = (System.nanoTime() - lastNanos) / 1e9;
        lastNanos = System.nanoTime();
        try {
            last = subnet.master();
        } catch (SourceException e) {
            LOG.debug("The subnet manager could not be asked", e);
            last = Optional.empty();
        }
        if (!before.map(SubnetManager::portGuid).equals(last.map(SubnetManager::portGuid))) {
            return true;
        }
        long switches = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .count();
        double light = OTHER_QUESTIONS + switches * (2 + LIGHT_SWEEPS_PER_SECOND * seconds);
        return last.isPresent()
                && Integer.toUnsignedLong(activity(last.get()) - activity(before.orElseThrow())) > light;
    }

    private static int activity(SubnetManager answer) {
        return Objects.requireNonNull(answer.activityCount()).intValue();
    }

    /** The port of the master that answered at the last call. */
    public Optional<Guid> master() {
        return last.map(SubnetManager::portGuid);
    }
}

package weir.monitor.live;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.formats.envelope.SweepAssembler.Assembled;
import weir.monitor.FabricStatus;

/**
 * One fabric's sweeps on their way from the thread that reads Kafka to the one that analyses. When analysis falls behind,
 * it diagnoses only the newest; when it falls far behind, the oldest are dropped, and the counters bridge them. Both
 * limits count ports, since those are what takes time: a small fabric's burst of sweeps is worked off in full.
 */
final class Backlog {
    static final int OVERTAKEN_BY_PORTS = 50_000;
    static final int MAX_PORTS = 500_000;

    /** What a sweep costs besides its ports, in ports. */
    private static final int PORTS_PER_SWEEP = 10;

    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

    interface Analysis {
        /** @param overtaken whether newer sweeps follow at once, so that nobody would see this one's diagnosis */
        void accept(Assembled sweep, boolean overtaken);
    }

    private final FabricId fabric;
    private final Executor analyser;
    private final Executor recordings;
    private final Analysis analysis;
    private final Object working = new Object();
    private final Deque<Assembled> waiting = new ArrayDeque<>();
    private long waitingPorts;
    private int dropped;
    private OptionalLong waitingSinceNanos = OptionalLong.empty();
    private OptionalLong takenSinceNanos = OptionalLong.empty();
    private String lastProblem = "";

    Backlog(FabricId fabric, Executor analyser, Executor recordings, Analysis analysis) {
        this.fabric = fabric;
        this.analyser = analyser;
        this.recordings = recordings;
        this.analysis = analysis;
    }

    /** Does not wait for the analysis. */
    void add(Assembled sweep) {
        if (enqueue(sweep)) {
            Executor thread = FabricStatus.isRecording(sweep.ends()) ? recordings : analyser;
            thread.execute(this::workOff);
        }
    }

    /** Analyses on the caller's thread, and so holds back whoever sends faster than that. */
    void addAndWait(Assembled sweep) {
        enqueue(sweep);
        workOff();
    }

    /** Returns once every sweep added so far is analysed or dropped. */
    void workOff() {
        synchronized (working) {
            Deque<Assembled> batch = takeAll();
            long laterPorts = batch.stream().mapToLong(Backlog::ports).sum();
            while (!batch.isEmpty()) {
                Assembled sweep = batch.remove();
                laterPorts -= ports(sweep);
                // A recording's player waits, so that its findings do not depend on the machine's speed.
                analyse(sweep, laterPorts >= OVERTAKEN_BY_PORTS && !FabricStatus.isRecording(sweep.ends()));
            }
            done();
        }
    }

    /** How long the oldest sweep that is not analysed yet has been here. A recording is never behind. */
    synchronized Duration lag() {
        long now = System.nanoTime();
        return Duration.ofNanos(now - takenSinceNanos.orElse(waitingSinceNanos.orElse(now)));
    }

    private synchronized void done() {
        takenSinceNanos = OptionalLong.empty();
    }

    /** Returns whether it is the only one that waits. */
    private synchronized boolean enqueue(Assembled sweep) {
        boolean first = waiting.isEmpty();
        if (first && !FabricStatus.isRecording(sweep.ends())) {
            waitingSinceNanos = OptionalLong.of(System.nanoTime());
        }
        waiting.add(sweep);
        waitingPorts += ports(sweep);
        while (waitingPorts > MAX_PORTS && waiting.size() > 1) {
            waitingPorts -= ports(waiting.remove());
            dropped++;
        }
        return first;
    }

    private synchronized Deque<Assembled> takeAll() {
        if (dropped > 0) {
            LOG.warn(
                    "The live view of fabric {} fell behind and passed over {}. Storage is not affected.",
                    fabric,
                    Wording.count(dropped, "sweep"));
        }
        Deque<Assembled> all = new ArrayDeque<>(waiting);
        waiting.clear();
        takenSinceNanos = waitingSinceNanos;
        waitingSinceNanos = OptionalLong.empty();
        waitingPorts = 0;
        dropped = 0;
        return all;
    }

    private void analyse(Assembled sweep, boolean overtaken) {
        try {
            analysis.accept(sweep, overtaken);
        } catch (RuntimeException e) {
            if (!e.toString().equals(lastProblem)) {
                LOG.error("Could not analyse a sweep of fabric {}", fabric, e);
                lastProblem = e.toString();
            }
        }
    }

    private static long ports(Assembled sweep) {
        return (long) sweep.sweep().readings().size() + PORTS_PER_SWEEP;
    }
}

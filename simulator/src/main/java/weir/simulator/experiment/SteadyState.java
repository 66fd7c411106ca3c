package weir.simulator.experiment;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.simulator.flit.Engine;
import weir.simulator.flit.Packet;
import weir.simulator.flit.PacketSource;
import weir.simulator.flit.Tap;
import weir.simulator.traffic.OpenLoop;

/**
 * Measures one trial: warms up, counts the flits delivered in a window, and follows the packets created in it to their
 * ends while the load goes on. The window is cut into batches, whose means give the confidence intervals.
 */
final class SteadyState implements PacketSource {
    static final int BATCHES = 10;

    /** A network that delivers less than this part of its load, beyond doubt, is saturated. */
    private static final double KEEPS_UP = 0.97;

    /** So is one whose latency grows by this factor, beyond doubt, from the window's first half to its second. */
    private static final double GROWTH = 1.15;

    /** The means of smaller batches may agree by chance, and then seem to leave no doubt. */
    private static final int LEAST_BATCH_PACKETS = 10;

    private static final int CYCLES_BETWEEN_REPORTS = 32;

    private final Trial trial;
    private final DoubleConsumer progress;
    private final OpenLoop source;
    private final Engine engine;
    private final long start;
    private final long end;
    private final long[] packets = new long[BATCHES];
    private final long[] latencySum = new long[BATCHES];
    private long[] histogram = new long[256];
    private long hopSum;
    private long underWay;

    SteadyState(Trial trial, @Nullable Tap tap, DoubleConsumer progress) {
        this.trial = trial;
        this.progress = progress;
        SplittableRandom seeds = new SplittableRandom(trial.seed());
        source = new OpenLoop(trial.pattern(), trial.network().terminals(), trial.load(), trial.packetFlits(), seeds);
        start = trial.schedule().warmUp();
        end = start + trial.schedule().measured();
        engine = new Engine(trial.network(), trial.routing(), trial.model(), this, seeds.nextLong(), tap);
    }

    Outcome run() {
        int terminals = trial.network().terminals();
        double offered = trial.load()
                * IntStream.range(0, terminals)
                        .mapToDouble(trial.pattern()::share)
                        .average()
                        .orElseThrow();
        runTo(start);
        Estimate accepted = Estimate.of(IntStream.rangeClosed(1, BATCHES)
                .mapToDouble(batch -> deliveryRateUntil(start + (end - start) * batch / BATCHES) / terminals)
                .toArray());
        boolean saturated = fallsBehind(accepted, offered) || !drain() || latencyGrows();

        long count = Arrays.stream(packets).sum();
        boolean hasLatency = !saturated && count > 0;
        Estimate latency = new Estimate(
                (double) Arrays.stream(latencySum).sum() / count,
                latencyOf(0, BATCHES).margin());
        Outcome outcome = new Outcome(
                offered,
                accepted,
                saturated,
                hasLatency ? latency : null,
                hasLatency ? percentile(0.99 * (double) count) : Double.NaN,
                (double) hopSum / count,
                engine.packetsDelivered(),
                engine.now());
        engine.finishInterval();
        return outcome;
    }

    private void step() {
        if (engine.now() % CYCLES_BETWEEN_REPORTS == 0) {
            progress.accept(Math.min(1, (double) engine.now() / end));
        }
        engine.step();
    }

    private void runTo(long cycle) {
        while (engine.now() < cycle) {
            step();
        }
    }

    private double deliveryRateUntil(long cycle) {
        long flits = engine.flitsDelivered();
        long cycles = cycle - engine.now();
        runTo(cycle);
        return (double) (engine.flitsDelivered() - flits) / cycles;
    }

    /** Chance alone may create fewer packets than the load asks for, which is no fault of the network. */
    private boolean fallsBehind(Estimate accepted, double offered) {
        double expectedPackets = offered * trial.network().terminals() * (double) (end - start) / trial.packetFlits();
        return accepted.high() < offered * (KEEPS_UP - 4 / Math.sqrt(expectedPackets));
    }

    private boolean drain() {
        long limit = end + trial.schedule().measured();
        while (underWay > 0 || IntStream.range(0, trial.network().terminals()).anyMatch(t -> due(t) < end)) {
            if (engine.now() == limit) {
                return false;
            }
            step();
        }
        return true;
    }

    private boolean latencyGrows() {
        Estimate early = latencyOf(0, BATCHES / 2);
        Estimate late = latencyOf(BATCHES / 2, BATCHES);
        return Arrays.stream(packets).allMatch(count -> count >= LEAST_BATCH_PACKETS)
                && late.mean() > GROWTH * early.mean()
                && late.mean() - early.mean() > Math.hypot(early.margin(), late.margin());
    }

    private Estimate latencyOf(int firstBatch, int endBatch) {
        return Estimate.of(IntStream.range(firstBatch, endBatch)
                .filter(batch -> packets[batch] > 0)
                .mapToDouble(batch -> (double) latencySum[batch] / packets[batch])
                .toArray());
    }

    private int percentile(double rank) {
        int latency = 0;
        for (long seen = histogram[0]; (double) seen < rank; seen += histogram[latency]) {
            latency++;
        }
        return latency;
    }

    @Override
    public long due(int terminal) {
        return source.due(terminal);
    }

    @Override
    public void take(int terminal, Packet into) {
        if (isMeasured(source.due(terminal))) {
            underWay++;
        }
        source.take(terminal, into);
    }

    @Override
    public void delivered(Packet packet, long cycle) {
        if (!isMeasured(packet.created())) {
            return;
        }
        underWay--;
        int batch = (int) ((packet.created() - start) * BATCHES / (end - start));
        int latency = (int) (cycle - packet.created());
        packets[batch]++;
        latencySum[batch] += latency;
        hopSum += packet.hops();
        if (latency >= histogram.length) {
            histogram = Arrays.copyOf(histogram, 2 * latency);
        }
        histogram[latency]++;
    }

    private boolean isMeasured(long created) {
        return created >= start && created < end;
    }
}

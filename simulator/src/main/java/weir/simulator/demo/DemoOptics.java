package weir.simulator.demo;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.topology.Topology;

/**
 * The modules in the demo's ports, as a script that runs every quarter of an hour would report them. One port has been
 * losing light for weeks. Its cable comes with its daily readings of that time, as from a folder of old dumps.
 */
final class DemoOptics {

    private static final long PERIOD_NANOS = Duration.ofMinutes(15).toNanos();
    private static final long DAY_NANOS = Duration.ofDays(1).toNanos();
    private static final int PAST_DAYS = 28;
    private static final int LANES = 4;
    private static final int FEC_BINS = 16;

    // The loss follows a logistic curve, so a demo that runs for months keeps its link.
    private static final double FINAL_LOSS_DB = 6.5;
    private static final double HALF_LOST_DAY = -6;
    private static final double FADING_DAYS = 4;
    private static final double DECADES_PER_DB = 0.65;

    /** About an hour's. */
    private static final double CODEWORDS = 3e11;

    private final Topology topology;
    private final int fadingLink;
    private final long seed;
    private long firstNanos;
    private long readNanos;
    private Diagnostics latest = Diagnostics.NONE;

    DemoOptics(Topology topology, PortId fadingPort, long seed) {
        this.topology = topology;
        this.seed = seed;
        fadingLink = topology.link(fadingPort);
    }

    Diagnostics read(long nanos) {
        boolean isFirst = latest.byPort().isEmpty();
        if (isFirst || Math.abs(nanos - readNanos) >= PERIOD_NANOS) {
            firstNanos = isFirst ? nanos : firstNanos;
            readNanos = nanos;
            Map<PortId, PortDiagnostics> byPort = new HashMap<>();
            for (int link = 0; link < topology.linkCount(); link++) {
                SignalDays past = SignalDays.NONE;
                if (link == fadingLink || link == topology.reverse(fadingLink)) {
                    for (int ago = 1; ago <= PAST_DAYS; ago++) {
                        past = past.or(read(link, firstNanos - ago * DAY_NANOS).days());
                    }
                }
                byPort.put(topology.portId(link), read(link, nanos).at(nanos, past));
            }
            latest = new Diagnostics(byPort);
        }
        return latest;
    }

    private PortDiagnostics read(int link, long nanos) {
        SplittableRandom module = new SplittableRandom(seed * topology.linkCount() + link);
        SplittableRandom moment =
                new SplittableRandom(module.nextLong() + Math.floorDiv(nanos - firstNanos, PERIOD_NANOS));
        double days = (double) (nanos - firstNanos) / DAY_NANOS;
        double lossDb = link == fadingLink ? FINAL_LOSS_DB / (1 + Math.exp((HALF_LOST_DAY - days) / FADING_DAYS)) : 0;
        double rawBer =
                Math.pow(10, module.nextDouble(-10.2, -9) + moment.nextDouble(-0.1, 0.1) + DECADES_PER_DB * lossDb);
        DoubleFunction<double[]> lanes = middle -> IntStream.range(0, LANES)
                .mapToDouble(lane ->
                        Math.rint(100 * (middle + module.nextDouble(-0.5, 0.5) + moment.nextDouble(-0.08, 0.08))) / 100)
                .toArray();
        double[] received = lanes.apply(1.2);
        received[link % LANES] -= lossDb;
        boolean inSwitch = topology.isSwitch(topology.source(link));
        return new DiagnosticsBuilder()
                .module("Demo Optics", inSwitch ? "DEMO-400G-SW" : "DEMO-400G-CA", "DM" + (2_600_000 + link))
                .gauge(
                        Gauge.RAW_BER,
                        new BigDecimal(rawBer).round(new MathContext(2)).doubleValue())
                .gauge(Gauge.EFFECTIVE_BER, 0)
                .gauge(Gauge.TEMPERATURE_CELSIUS, module.nextInt(50, 58) + moment.nextInt(2))
                .lanes(Gauge.RX_POWER_DBM, received)
                .lanes(Gauge.TX_POWER_DBM, lanes.apply(1.9))
                .lanes(Gauge.BIAS_MILLIAMPS, lanes.apply(7.2))
                .alarms(Gauge.RX_POWER_DBM, -8, 6)
                .alarms(Gauge.TX_POWER_DBM, -5, 6)
                .alarms(Gauge.BIAS_MILLIAMPS, 3, 13)
                .alarms(Gauge.TEMPERATURE_CELSIUS, -5, 80)
                .fecHistogram(histogram(rawBer))
                .build(nanos)
                .orElseThrow();
    }

    /** Errors come in bursts, so each bin holds a share of the one before that grows with the rate. */
    private static double[] histogram(double rawBer) {
        double share = Math.pow(rawBer, 0.2);
        return IntStream.range(0, FEC_BINS)
                .mapToDouble(bin -> bin == 0 ? CODEWORDS : CODEWORDS * 5440 * rawBer * Math.pow(share, bin - 1))
                .toArray();
    }
}

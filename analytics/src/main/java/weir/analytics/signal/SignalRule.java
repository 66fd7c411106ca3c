package weir.analytics.signal;

import java.util.List;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;

/**
 * When one gauge gives cause for a warning. All distances are in {@link #badness}: powers of ten, decibels, degrees or
 * bins. They are round numbers of judgement, and have not been fitted to cables that failed.
 *
 * @param nearLimit how close to its limit is too close
 * @param fromSiblings how much worse than their median
 * @param fromPast how much worse than its own past
 * @param slack by which a cable that is warned of must improve on any of these, so that its warning does not flicker
 */
record SignalRule(Gauge gauge, double nearLimit, double fromSiblings, double fromPast, double slack) {

    private static final double NEVER = Double.POSITIVE_INFINITY;

    static final List<SignalRule> ALL = List.of(
            new SignalRule(Gauge.RX_POWER_DBM, 1, 3, 2.5, 0.5),
            new SignalRule(Gauge.TX_POWER_DBM, 1, 3, 2.5, 0.5),
            new SignalRule(Gauge.RAW_BER, 0, 2, 2, 0.5),
            new SignalRule(Gauge.EFFECTIVE_BER, 0, 2, 2, 0.5),
            new SignalRule(Gauge.FEC_TAIL, 0, 4, 3, 1),
            new SignalRule(Gauge.TEMPERATURE_CELSIUS, 5, 15, 10, 3),
            new SignalRule(Gauge.BIAS_MILLIAMPS, 0, NEVER, NEVER, 0));

    /** A port without errors reports 0 or 1.5e-254. No port has been watched for long enough to tell less than this. */
    static final double NO_ERRORS = 1e-20;

    // The highest rates that UFM's table of thresholds takes before it calls any kind of link bad.
    private static final double RAW_LIMIT = 1e-5;
    private static final double EFFECTIVE_LIMIT = 1e-11;

    /** RS(544,514) mends 15 symbols. The codes that mend 7 rely on retransmission, and use all their bins. */
    private static final int LONG_CODE_BINS = 16;

    private static final double TAIL_LIMIT = 12;

    /** Higher is worse. */
    double badness(double value) {
        return switch (gauge) {
            case RAW_BER, EFFECTIVE_BER -> Math.log10(Math.max(value, NO_ERRORS));
            case RX_POWER_DBM, TX_POWER_DBM -> -value;
            default -> value;
        };
    }

    /** NaN if there is none. */
    double limit(PortDiagnostics port) {
        AlarmRange alarms = port.alarms().get(gauge);
        return switch (gauge) {
            case RAW_BER -> RAW_LIMIT;
            case EFFECTIVE_BER -> EFFECTIVE_LIMIT;
            case FEC_TAIL -> port.fecHistogram().size() == LONG_CODE_BINS ? TAIL_LIMIT : Double.NaN;
            case RX_POWER_DBM, TX_POWER_DBM -> alarms == null ? Double.NaN : alarms.low();
            default -> alarms == null ? Double.NaN : alarms.high();
        };
    }

    /** A badness below this is harmless, however it compares. Healthy links differ by several powers of ten. */
    double harmless(boolean againstPast) {
        return switch (gauge) {
            case RAW_BER -> againstPast ? -8 : -7;
            case EFFECTIVE_BER -> -13;
            case FEC_TAIL -> 6;
            default -> Double.NEGATIVE_INFINITY;
        };
    }

    /** Whether siblings rise together for no fault of theirs: a room warms up, and histograms fill with time. */
    boolean driftsWithSiblings() {
        return gauge == Gauge.TEMPERATURE_CELSIUS || gauge == Gauge.FEC_TAIL;
    }
}

package weir.analytics.signal;

import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.diagnostics.Gauge;

/**
 * One gauge of one port that gives cause for a warning. It has only the comparisons that do. It is stored as JSON, so
 * the names of its parts must stay.
 *
 * @param limit the module's own alarm, or for error rates and the FEC tail what no link should reach
 * @param usual the median of so many {@code siblings}
 * @param before the port's own value so many {@code days} ago
 */
public record Sign(
        Gauge gauge,
        double value,
        @Nullable Double limit,
        @Nullable Double usual,
        int siblings,
        @Nullable Double before,
        int days) {

    /** As in {@code received power is -5.1 dBm (it was 0.8 dBm 14 days ago; its siblings' median is 0.9 dBm)}. */
    public String clause() {
        StringJoiner against = new StringJoiner("; ", " (", ")");
        if (before != null) {
            against.add("it was " + shown(before) + " " + Wording.count(days, "day") + " ago");
        }
        if (usual != null) {
            against.add("the median of " + siblings + " like it is " + shown(usual));
        }
        if (limit != null) {
            boolean isModules = gauge.hasLanes() || gauge == Gauge.TEMPERATURE_CELSIUS;
            against.add((isModules ? "the module's alarm is at " : "the limit is ") + shown(limit));
        }
        return subject() + " " + shown(value) + against;
    }

    private String subject() {
        return switch (gauge) {
            case RAW_BER -> "the raw bit error rate is";
            case EFFECTIVE_BER -> "the effective bit error rate is";
            case SYMBOL_BER -> "the symbol error rate is";
            case RX_POWER_DBM -> "received power is";
            case TX_POWER_DBM -> "sent power is";
            case TEMPERATURE_CELSIUS -> "the module's temperature is";
            case RETRANSMISSIONS_PER_SECOND -> "retransmissions a second are";
            case BIAS_MILLIAMPS -> "laser bias is";
            case FEC_TAIL -> "the FEC histogram reaches";
        };
    }

    private String shown(double figure) {
        return switch (gauge) {
            case RAW_BER, EFFECTIVE_BER, SYMBOL_BER ->
                figure < SignalRule.NO_ERRORS ? "0" : String.format(Locale.ROOT, "%.1e", figure);
            case RX_POWER_DBM, TX_POWER_DBM -> String.format(Locale.ROOT, "%.1f dBm", figure);
            case TEMPERATURE_CELSIUS -> Math.round(figure) + " C";
            case BIAS_MILLIAMPS -> String.format(Locale.ROOT, "%.1f mA", figure);
            case FEC_TAIL -> "bin " + Math.round(figure);
            case RETRANSMISSIONS_PER_SECOND -> Long.toString(Math.round(figure));
        };
    }
}

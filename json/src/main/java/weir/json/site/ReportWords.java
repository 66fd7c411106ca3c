package weir.json.site;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.Loss;
import weir.fabric.Nanos;
import weir.monitor.report.SiteReport;
import weir.monitor.report.Sums;

/** A report's figures and causes in words for someone who does not run the fabric. */
public final class ReportWords {
    /** Of a period that was watched or judged for less, the summary says so. */
    private static final double NEARLY_ALL = 0.95;

    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** A kind of cause, and what would remove it. */
    public record CauseWords(String name, String remedy) {}

    private ReportWords() {}

    public static CauseWords cause(String kind) {
        return switch (kind) {
            case "collidingRoutes" ->
                new CauseWords("routes that collide", "Rebalance the routes. It needs no hardware.");
            case "tooLittleCapacity" ->
                new CauseWords("too little capacity", "Place jobs closer together, or add links.");
            case "slowLink" ->
                new CauseWords("links slower than their neighbours", "Upgrade them, or route around them.");
            case "manySenders" ->
                new CauseWords("many senders to one host", "Spread the job's traffic over more hosts.");
            case "slowHost" -> new CauseWords("hosts that take in data slowly", "Drain those hosts and check them.");
            case "degraded" -> new CauseWords("cables below their rate", "Reseat or replace them.");
            case "vanished" -> new CauseWords("cables that are down", "Reconnect or replace them.");
            case "inactive" -> new CauseWords("links that are not active", "Check the subnet manager.");
            case "switchDown" -> new CauseWords("switches that are down", "Bring them back.");
            case Charge.UNLOCATED ->
                new CauseWords("congestion that was not located", "The counters did not single out a link.");
            case Charge.SLIGHT_WAITING -> new CauseWords("slight waiting", "None: it is part of any busy network.");
            default -> new CauseWords(spaced(kind), "");
        };
    }

    /** {@code symbolErrors} as {@code symbol errors}. */
    public static String spaced(String camelCase) {
        return camelCase.replaceAll("(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
    }

    /** To three digits, since they are estimates. */
    public static String hours(double gpuHours) {
        return digits(gpuHours, gpuHours < 10 ? 2 : 3);
    }

    public static String hours(double least, double most) {
        return between(hours(least), hours(most));
    }

    /** Never rounded to none or to all of it. */
    public static String percent(double share) {
        return share > 0.995 && share < 1 ? "over 99%" : digits(100 * share, share < 0.995 ? 2 : 3) + "%";
    }

    public static String percent(double least, double most) {
        return between(percent(least), percent(most));
    }

    public static String number(long count) {
        return NumberFormat.getIntegerInstance(Locale.ENGLISH).format(count);
    }

    public static String minute(Instant time) {
        return MINUTE.format(time);
    }

    /** The first sentence can stand alone. */
    static List<String> summary(SiteReport report) {
        Sums total = report.total();
        List<String> sentences = new ArrayList<>();
        sentences.add(loss(report, total));
        total.byCause().entrySet().stream()
                .max(Map.Entry.comparingByValue(Comparator.comparingDouble(Loss::mostGpuHours)))
                .ifPresent(dearest -> sentences.add(
                        "The largest cause was " + cause(dearest.getKey()).name() + ", with "
                                + percent(dearest.getValue().mostGpuHours()
                                        / total.loss().mostGpuHours()) + " of the upper figure."));
        Sums earlier = report.earlier();
        if (total.isKnown() && earlier.isKnown()) {
            sentences.add("In the equally long time before, jobs lost " + shareLost(earlier) + " of their hours"
                    + (earlier.watchedShare() < NEARLY_ALL
                            ? ", though only " + percent(earlier.watchedShare()) + " of it was watched."
                            : "."));
        }
        if (total.watchedSeconds() > 0 && total.watchedShare() < NEARLY_ALL) {
            sentences.add("Weir watched only " + percent(total.watchedShare())
                    + " of the period, and knows nothing of the rest.");
        }
        if (total.isKnown() && total.judgedGpuHours() < NEARLY_ALL * total.gpuHours()) {
            sentences.add("Jobs ran another " + hours(total.gpuHours() - total.judgedGpuHours())
                    + " GPU-hours of which the counters cannot tell.");
        }
        if (!report.complete()) {
            sentences.add("Some stored sweeps are still being gone through, so a later report will cover more.");
        }
        return sentences;
    }

    private static String loss(SiteReport report, Sums total) {
        if (total.watchedSeconds() == 0) {
            long last = report.fabrics().stream()
                    .mapToLong(each -> each.status().slot().startNanos())
                    .max()
                    .orElseThrow();
            return "Weir watched none of this period, so it cannot tell what was lost. Its latest sweep is of "
                    + minute(Nanos.toInstant(last)) + " UTC.";
        }
        if (!total.isKnown()) {
            return report.fabrics().stream().allMatch(each -> each.runs().all() == 0)
                    ? "Weir knows of no job in this period, so it cannot tell what was lost."
                    : "Jobs ran, but the counters cannot tell whether the network slowed them.";
        }
        Loss loss = total.loss();
        String judged = hours(total.judgedGpuHours());
        return loss.mostGpuHours() == 0
                ? "Jobs lost no time to the network in the " + judged + " GPU-hours that Weir saw them run."
                : "Jobs lost " + hours(loss.leastGpuHours(), loss.mostGpuHours())
                        + " GPU-hours waiting for the network: " + shareLost(total) + " of the " + judged
                        + " GPU-hours that Weir saw them run.";
    }

    private static String shareLost(Sums sums) {
        Loss share = sums.loss().times(1 / sums.judgedGpuHours());
        return percent(share.leastGpuHours(), share.mostGpuHours());
    }

    private static String between(String least, String most) {
        return least.equals(most) ? most : least + " to " + most;
    }

    private static String digits(double value, int significant) {
        if (value > 0 && value < 0.005) {
            return "<0.01";
        }
        NumberFormat format = NumberFormat.getNumberInstance(Locale.ENGLISH);
        format.setMaximumFractionDigits(2);
        format.setRoundingMode(RoundingMode.HALF_UP);
        return format.format(BigDecimal.valueOf(value).round(new MathContext(significant)));
    }
}

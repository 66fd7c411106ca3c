package weir.analytics.health;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.analytics.signal.Sign;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.diagnostics.Gauge;

/** A fault in words. */
public final class FaultText {
    private final Fault fault;

    private FaultText(Fault fault) {
        this.fault = fault;
    }

    public static FaultText of(Fault fault) {
        return new FaultText(fault);
    }

    public String sentence() {
        return cause() + " " + action();
    }

    /** Its place and kind alone, which stay the same while it lasts: {@code spine1 (switch down)}. */
    public String title() {
        CableEnd peer = fault.peer();
        return (peer == null ? plain(fault.end()) : "the cable from " + plain(fault.end()) + " to " + plain(peer))
                + " (" + fault.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + ")";
    }

    private static String plain(CableEnd end) {
        return end.name() + (end.port().port() == 0 ? "" : " port " + end.port().port());
    }

    /** What is wrong, and where. */
    public String cause() {
        CableEnd end = fault.end();
        CableEnd peer = fault.peer();
        String cable = "The cable from " + end + " to " + peer;
        long count = Math.round(fault.figures().count());
        return switch (fault.kind()) {
            case SWITCH_DOWN ->
                "Switch " + end + " is down, with " + Wording.count(count, "cable")
                        + (others() > 0 ? ", " + others() + " of them to hosts." : ".");
            case SWITCH_SILENT ->
                "Switch " + end
                        + (others() > 0
                                ? " and " + others() + " others no longer give counters."
                                : " no longer gives counters, and its links are not known to be down.");
            case FLAPPING -> cable + " went down " + Wording.count(count, "time") + " in " + span() + ".";
            case SYMBOL_ERRORS -> cable + errors(count, "symbol error");
            case RECEIVE_ERRORS -> cable + errors(count, "damaged packet");
            case FADING -> cable + " shows signs of failing." + signs(detail(FaultDetail.Signs.class));
            case DEGRADED -> cable + slowness(detail(FaultDetail.Rates.class));
            case DISCARDS -> end + " discarded " + count + " packets for " + peer + " in " + span() + ".";
            case VANISHED -> cable + " has vanished.";
            case INACTIVE ->
                cable + " is up but carries no data: its state is "
                        + detail(FaultDetail.State.class).state() + ", not Active.";
            case HOST_DOWN ->
                "Host " + detail(FaultDetail.Host.class).host()
                        + " has been off the fabric for longer than a reboot takes.";
            case MOVED ->
                end + " now leads to " + peer + ", and no longer to "
                        + detail(FaultDetail.OtherEnd.class).other() + ".";
            case MISCABLED ->
                cable + " should lead to " + detail(FaultDetail.OtherEnd.class).other() + " instead.";
            case MISSING ->
                fault.detail() instanceof FaultDetail.Absent node
                        ? "The plan joins " + end + " to " + node.absent() + ", which is not in the fabric"
                                + (count > 1
                                        ? ", like " + Wording.count(count - 1, "more cable") + " of "
                                                + node.absent().nodeName()
                                        : "")
                                + "."
                        : "The planned cable from " + end + " to " + peer + " is not there.";
            case UNPLANNED -> cable + " is not in the plan.";
            case PLAN_UNMATCHED ->
                Wording.count(count, "planned cable") + " could not be checked. The first: "
                        + detail(FaultDetail.Unmatched.class).reason() + ".";
            case NO_MASTER,
                    SEVERAL_MASTERS,
                    FAILOVER,
                    STANDBY_LOST,
                    ENGINE_FELL_BACK,
                    ENGINE_CHANGED,
                    AGGREGATION_NODES_GONE -> ManagementText.of(fault).cause();
            case STUCK_COUNTER -> counters() + " stuck at the maximum, so new errors may go unseen.";
            case CONTRADICTED_COUNTER ->
                counters() + " at odds with the 64-bit twin, so tools that read only one may mislead.";
        };
    }

    /** What to do about it. */
    public String action() {
        return switch (fault.kind()) {
            case SWITCH_DOWN -> "Check its power and its management port.";
            case SWITCH_SILENT ->
                others() > 0 ? "Check the collector that reads them." : "Check its collector, then its firmware.";
            case FLAPPING -> "Take it out of service, reseat both ends, and replace it if it goes down again.";
            case SYMBOL_ERRORS, RECEIVE_ERRORS ->
                fault.hasStopped()
                        ? "The errors have stopped, so leave it unless they come back."
                        : "Clean and reseat both ends, and replace the cable if that does not help.";
            case DEGRADED ->
                isOfASlowClass()
                        ? "Check that the cables are made for that, or give the lower rate in the plan."
                        : "Reseat both ends and reset the port, and replace the cable if it stays slow.";
            case FADING -> precaution(detail(FaultDetail.Signs.class));
            case DISCARDS -> "Look for congestion or a stalled host beyond it, then for a difference in MTU.";
            case VANISHED -> "Unless it was taken out on purpose, reseat both ends, then replace it.";
            case INACTIVE -> "Look for the port in the subnet manager's log, then reset it.";
            case HOST_DOWN ->
                "If it is running, check its driver and its cable to "
                        + detail(FaultDetail.Host.class).switchPort() + ".";
            case MOVED -> "Move the cable back unless that was meant.";
            case MISCABLED -> "Move it there, or correct the plan.";
            case MISSING ->
                fault.detail() instanceof FaultDetail.Absent
                        ? "Check that it is running and plugged in, or correct the plan."
                        : "Plug it in, or correct the plan.";
            case UNPLANNED -> "Add it to the plan, or take it out.";
            case PLAN_UNMATCHED -> "Correct the plan's names, or give GUIDs.";
            case NO_MASTER,
                    SEVERAL_MASTERS,
                    FAILOVER,
                    STANDBY_LOST,
                    ENGINE_FELL_BACK,
                    ENGINE_CHANGED,
                    AGGREGATION_NODES_GONE -> ManagementText.of(fault).action();
            case STUCK_COUNTER -> "Clear the port's counters with perfquery -R.";
            case CONTRADICTED_COUNTER -> "Clear both, and watch whether either rises.";
        };
    }

    private <T extends FaultDetail> T detail(Class<T> type) {
        return type.cast(Objects.requireNonNull(fault.detail()));
    }

    private int others() {
        return fault.detail() instanceof FaultDetail.Surroundings around
                ? around.adapters()
                : detail(FaultDetail.Others.class).others();
    }

    private String errors(long count, String noun) {
        FaultDetail.ErrorLimit errors = detail(FaultDetail.ErrorLimit.class);
        return (Double.isNaN(fault.figures().count())
                        ? " reports "
                        : " had " + Wording.count(count, noun) + " in " + span() + ": ")
                + (Double.isNaN(fault.figures().bitErrorRate()) ? "at least " : "")
                + String.format(
                        Locale.ROOT,
                        "a bit error rate of %.1e, where the limit is %.1e.",
                        errors.leastRate(),
                        errors.limit());
    }

    private String signs(FaultDetail.Signs found) {
        return signsAt(fault.end(), found.signs()) + signsAt(Objects.requireNonNull(fault.peer()), found.peerSigns());
    }

    private static String signsAt(CableEnd end, List<Sign> signs) {
        return signs.isEmpty()
                ? ""
                : signs.stream()
                        .map(Sign::clause)
                        .collect(Collectors.joining(", and ", " At " + end.name() + ", ", "."));
    }

    /** A weak laser is the module's own fault, and heat the air's. All else may be dirt. */
    private static String precaution(FaultDetail.Signs found) {
        Set<Gauge> gauges = Stream.concat(found.signs().stream(), found.peerSigns().stream())
                .map(Sign::gauge)
                .collect(Collectors.toSet());
        if (gauges.contains(Gauge.TX_POWER_DBM) || gauges.contains(Gauge.BIAS_MILLIAMPS)) {
            return "Replace the module whose laser that is, at the next chance.";
        }
        return gauges.equals(Set.of(Gauge.TEMPERATURE_CELSIUS))
                ? "Check the airflow there and the module's seat, and replace it if it stays hot."
                : "At the next chance, clean and reseat both ends and clear their counters with mlxlink --pc;"
                        + " replace the cable if the signs stay.";
    }

    private String slowness(FaultDetail.Rates rates) {
        String reason = switch (rates.baseline()) {
            case PLAN -> "the plan has %s";
            case PAST -> "it ran at %s before";
            case PEERS -> "others like it run at %s";
            case BOTH_ENDS -> "both ends can run at %s";
        };
        return " runs at " + rates.rate() + (isOfASlowClass() ? " like many others" : "") + ", but "
                + reason.formatted(rates.expectedRate()) + ".";
    }

    private boolean isOfASlowClass() {
        return fault.severity() == Severity.INFO
                && detail(FaultDetail.Rates.class).baseline() == FaultDetail.Baseline.BOTH_ENDS;
    }

    private String counters() {
        return fault.end() + ", cabled to " + fault.peer() + ", has "
                + detail(FaultDetail.Counters.class).counters().stream()
                        .map(Counter::label)
                        .collect(Collectors.joining(" and "));
    }

    /** The time over which it counted, as in {@code 12 minutes}. */
    private String span() {
        long nanos = Math.round(fault.figures().seconds() * Nanos.PER_SECOND);
        if (nanos > 0 && nanos < 1000) {
            return Wording.count(nanos, "nanosecond");
        }
        if (nanos > 0 && nanos < Nanos.PER_SECOND / 2) {
            return nanos < 1_000_000
                    ? Wording.count(Math.round(nanos / 1e3), "microsecond")
                    : Wording.count(Math.round(nanos / 1e6), "millisecond");
        }
        long seconds = Math.max(1, Math.round(Nanos.toSeconds(nanos)));
        if (seconds < 120) {
            return Wording.count(seconds, "second");
        }
        return seconds < 7200
                ? Wording.count(Math.round(seconds / 60.0), "minute")
                : Wording.count(Math.round(seconds / 3600.0), "hour");
    }
}

package weir.formats.counters;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Lid;
import weir.fabric.counters.Counter;
import weir.formats.draft.ErrorReport;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.profiles.CounterProfile;
import weir.formats.reader.Place;

/** One run of {@code ibqueryerrors} for errors, which is checked against the {@code ##} lines at its end. */
final class ErrorRun {
    static final Pattern NODES = Pattern.compile("##\\s*+Summary:\\s*+(\\d{1,9}) nodes checked.*");
    static final Pattern FAILED_QUERY = Pattern.compile("ibwarn: .* query failed on .*, Lid (\\d{1,5})\\b[^,]*+");
    private static final Pattern PORTS =
            Pattern.compile("##\\s*+(\\d{1,9}) ports checked, (\\d{1,9}) ports have errors.*");
    private static final Pattern FAILURES = Pattern.compile("##\\s*+(\\d{1,9}) PMA query failures");
    private static final Pattern THRESHOLDS = Pattern.compile("##\\s*+Thresholds:(.*)");
    private static final Pattern THRESHOLD = Pattern.compile("\\s*+\\[(\\w++)\\s*+=\\s*+(\\d{1,18})\\]");
    private static final Pattern SUPPRESSED = Pattern.compile("##\\s*+Suppressed:(.*)");

    private final Place place;
    private final OptionalLong time;
    private final ErrorReport report;
    private final Set<PortAddress> listed = new HashSet<>();
    private final Set<Lid> failed = new HashSet<>();
    private final Map<Counter, Long> thresholds = new EnumMap<>(Counter.class);
    private int nodes;
    private int ports;
    private int portsWithErrors = -1;
    private int unnamedFailures;
    private boolean damaged;
    private boolean ended;
    private boolean countsOnly;

    ErrorRun(Place place) {
        this.place = place;
        this.time = place.counters().time();
        this.report = place.counters().errorReport();
        EnumSet.range(Counter.XMIT_WAIT, Counter.VL15_DROPPED).forEach(counter -> thresholds.put(counter, 0L));
    }

    /** Whether the current line may be this run's. A run that was cut has no end of its own. */
    boolean goesOn(boolean inSummary) {
        return !ended && time.equals(place.counters().time()) && (inSummary || nodes == 0);
    }

    boolean lists(PortAddress port) {
        return listed.contains(port);
    }

    void add(PortAddress port, PortValues values, boolean whole) {
        listed.add(port);
        damaged |= !whole;
        report.add(port, place.line(), values);
    }

    void looksAtNothing() {
        countsOnly = true;
    }

    void noteFailure(int lid) {
        if (Lid.isUnicast(lid)) {
            failed.add(new Lid(lid));
            unnamedFailures--;
        }
    }

    void readSummary(String text) {
        Matcher line = NODES.matcher(text);
        if (line.matches()) {
            nodes = Integer.parseInt(line.group(1));
        } else if (line.usePattern(PORTS).matches()) {
            ports = Integer.parseInt(line.group(1));
            portsWithErrors = Integer.parseInt(line.group(2));
        } else if (line.usePattern(FAILURES).matches()) {
            unnamedFailures += Integer.parseInt(line.group(1));
            place.warn(line.group(1) + " queries failed; the counters of those ports are unknown");
        } else if (line.usePattern(THRESHOLDS).matches()) {
            readThresholds(line.group(1));
        } else if (line.usePattern(SUPPRESSED).matches()) {
            Pattern.compile("\\s++")
                    .splitAsStream(line.group(1))
                    .forEach(name ->
                            CounterProfile.INFINIBAND_DIAGS.counter(name).ifPresent(thresholds::remove));
            end();
        }
    }

    private void readThresholds(String text) {
        Matcher threshold = THRESHOLD.matcher(text);
        int at = 0;
        for (; threshold.region(at, text.length()).lookingAt(); at = threshold.end()) {
            long value = Long.parseLong(threshold.group(2));
            CounterProfile.INFINIBAND_DIAGS
                    .counter(threshold.group(1))
                    .ifPresent(counter -> thresholds.replace(counter, value));
        }
        if (at < text.length()) {
            damaged = true;
            place.warn("the thresholds are damaged or cut, so what this run leaves out is unknown");
        }
    }

    private void end() {
        ended = true;
        if (listed.size() < portsWithErrors) {
            place.warn("the summary counts " + portsWithErrors + " ports with errors, but " + listed.size()
                    + " are listed; the other ports are unknown");
        }
        if (!damaged && !countsOnly && listed.size() <= portsWithErrors) {
            boolean complete = listed.size() == portsWithErrors && unnamedFailures <= 0;
            report.conclude(new ErrorReport.Summary(thresholds, complete ? nodes : 0, ports, failed));
        }
    }
}

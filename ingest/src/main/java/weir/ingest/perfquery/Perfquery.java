package weir.ingest.perfquery;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.Lid;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Register;
import weir.fabric.sweep.SourceException;
import weir.formats.PortCounters;
import weir.formats.UnusableInputException;
import weir.formats.dump.Dumps;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRun;
import weir.ingest.tools.ToolRunner;

/**
 * The questions that Weir puts to perfquery: basic counters, extended counters, those of congestion control, and the
 * Tick. No other command line is built, and none of these resets a counter.
 */
record Perfquery(ToolRunner tools, Duration deadline, Supplier<ReadTime> clock) {
    private static final Pattern CAPABILITIES = Pattern.compile("\\(CapMask: 0x(\\p{XDigit}{1,4})\\b");
    private static final Pattern TICK = Pattern.compile("^Tick:\\.*0x(\\p{XDigit}{1,2})$", Pattern.MULTILINE);
    /** Either of the two bits of CapMask that promise PortCountersExtended. */
    private static final int EXTENDED_WIDTH = 0x600;
    /** What perfquery says when one port's query fails. Any other failure concerns the whole agent. */
    private static final Pattern PORT_FAILED = Pattern.compile("failed: perf(ext)?query");

    /** One port's registers. */
    record Sample(Map<Register, Long> values, ReadTime time) {}

    /**
     * What an agent answered.
     *
     * @param failure the last reason for which a port is missing, or empty
     */
    record Answer(SortedMap<Integer, Sample> ports, boolean offersExtended, String failure) {}

    Answer basic(Lid lid, Collection<Integer> ports) throws SourceException, InterruptedException {
        return counters(List.of(), lid, ports);
    }

    Answer extended(Lid lid, Collection<Integer> ports) throws SourceException, InterruptedException {
        return counters(List.of("-x"), lid, ports);
    }

    /** A switch's PortXmitConCtrl or an adapter's PortRcvConCtrl, or nothing. perfquery takes one port a call for these. */
    Map<Register, Long> congestion(Lid lid, int port, boolean ofSwitch) throws SourceException, InterruptedException {
        Sample sample = counters(List.of(ofSwitch ? "--xmitcc" : "--rcvcc"), lid, List.of(port))
                .ports()
                .get(port);
        return sample == null ? Map.of() : sample.values();
    }

    /** The port's Tick, or null if it gave none. */
    @Nullable
    Integer tick(Lid lid, int port) throws SourceException, InterruptedException {
        ToolRun run = run(List.of("-c"), lid, List.of(port), deadline);
        Matcher tick = TICK.matcher(run.text());
        return run.succeeded() && tick.find() ? Integer.valueOf(tick.group(1), 16) : null;
    }

    /** perfquery stops at the first port that fails, so it is called again for those after it, within one deadline. */
    private Answer counters(List<String> options, Lid lid, Collection<Integer> ports)
            throws SourceException, InterruptedException {
        SortedMap<Integer, Sample> samples = new TreeMap<>();
        NavigableSet<Integer> left = new TreeSet<>(ports);
        boolean offersExtended = false;
        String failure = "";
        long endNanos = System.nanoTime() + deadline.toNanos();
        for (long nanos = deadline.toNanos(); nanos > 0 && !left.isEmpty(); nanos = endNanos - System.nanoTime()) {
            ToolRun run = run(options, lid, left, Duration.ofNanos(nanos));
            String text = wholeBlocks(run);
            // Output comes right after the queries, unless it was held back while a failing one timed out.
            ReadTime time = run.succeeded() ? run.firstOutput() : run.started();
            for (PortCounters port : parse(text)) {
                if (left.remove(port.port())) {
                    samples.put(port.port(), new Sample(port.values(), time));
                }
            }
            Matcher mask = CAPABILITIES.matcher(text);
            offersExtended |= mask.find() && (Integer.parseInt(mask.group(1), 16) & EXTENDED_WIDTH) != 0;
            if (!left.isEmpty()) {
                failure = Objects.requireNonNullElse(run.failure(), "perfquery printed no counters");
            }
            if (!PORT_FAILED.matcher(run.errors()).find()) {
                break;
            }
            left.pollFirst();
        }
        return new Answer(samples, offersExtended, failure);
    }

    private static List<PortCounters> parse(String text) {
        try {
            return Dumps.readText("perfquery", text).counters();
        } catch (UnusableInputException noCounters) {
            // The caller names the missing ports, with what the tool said.
            return List.of();
        }
    }

    /** A killed call may have been cut in the middle of a number, so its last port does not count. */
    private static String wholeBlocks(ToolRun run) {
        String text = run.text();
        return run.killed() ? text.substring(0, text.lastIndexOf("\n#") + 1) : text;
    }

    private ToolRun run(List<String> options, Lid lid, Collection<Integer> ports, Duration limit)
            throws SourceException, InterruptedException {
        List<String> arguments = new ArrayList<>(options);
        arguments.add(lid.toString());
        arguments.add(ports.stream().map(String::valueOf).collect(Collectors.joining(",")));
        return tools.run(Tool.PERFQUERY, arguments, limit, clock);
    }
}

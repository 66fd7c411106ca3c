package weir.monitor.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.PeakedFrame;
import weir.analytics.frame.Unrolling;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.sweep.Digest;
import weir.fabric.topology.Topology;
import weir.formats.envelope.DocumentCodec;
import weir.formats.envelope.EnvelopeException;
import weir.monitor.TimeRange;
import weir.store.Resolution;
import weir.store.Rollup;
import weir.store.Rollups;
import weir.store.Store;

/** Decides which periods are read from rollups, and makes frames of those. */
final class RolledHistory {
    /** The longest period that is read by minutes while hours have it too. */
    private static final Duration LONGEST_BY_MINUTES = Duration.ofDays(2);

    private static final int VERSIONS_KEPT = 16;

    /** How many versions of the cables are searched for a port that has none at the period's end. */
    private static final int VERSIONS_SEARCHED = 8;

    private final Rollups rollups;
    private final Function<FabricId, FabricSettings> settings;
    private final Cache<Digest, Topology> topologies =
            Caffeine.newBuilder().maximumSize(VERSIONS_KEPT).softValues().build();

    RolledHistory(Store store, Function<FabricId, FabricSettings> settings) {
        rollups = new Rollups(store);
        this.settings = settings;
    }

    /**
     * Takes the finest resolution that suits the period's length and still reaches back as far as any does.
     *
     * @param longestRaw the longest period that is read from sweeps while rollups have it too
     * @param mostMinutes given one of the fabric's minutes, tells how many of them may be read before hours are taken
     * @return none if the period is to be read from sweeps
     */
    Optional<RolledPeriod> plan(
            FabricId fabric, TimeRange range, Duration longestRaw, ToLongFunction<Rollup> mostMinutes) {
        Optional<Rollup> firstMinute = rollups.first(fabric, Resolution.MINUTE);
        Optional<Rollup> firstHour = rollups.first(fabric, Resolution.HOUR);
        if (firstMinute.isEmpty() && firstHour.isEmpty()) {
            return Optional.empty();
        }
        long minutesFrom = firstMinute.map(Rollup::firstNanos).orElse(Long.MAX_VALUE);
        long hoursFrom = firstHour.map(Rollup::firstNanos).orElse(Long.MAX_VALUE);
        long earliest = Math.min(minutesFrom, hoursFrom);
        long from = Math.max(range.fromNanos(), earliest);
        long to = Math.min(range.toNanos(), rollups.lastNanos(fabric).orElse(from));
        long length = to > from ? to - from : 0;
        // A fabric's first sweeps may have failed, and left no counters.
        long rawNeededFrom = Math.max(from, earliest + Resolution.MINUTE.nanos());
        if (length <= longestRaw.toNanos() && rollups.firstRawNanos(fabric).orElse(Long.MAX_VALUE) <= rawNeededFrom) {
            return Optional.empty();
        }
        boolean minutesDo = minutesFrom <= from
                && length <= LONGEST_BY_MINUTES.toNanos()
                && length / Resolution.MINUTE.nanos() <= mostMinutes.applyAsLong(firstMinute.orElseThrow());
        List<List<Rollup>> runs = new ArrayList<>();
        long reached = range.fromNanos();
        for (Resolution resolution : minutesDo || hoursFrom > from
                ? List.of(Resolution.MINUTE)
                : List.of(Resolution.HOUR, Resolution.MINUTE)) {
            List<Rollup> run = rollups.between(fabric, resolution, reached, range.toNanos());
            if (!run.isEmpty()) {
                runs.add(run);
                reached = run.get(run.size() - 1).lastNanos();
            }
            if (reached >= range.toNanos()) {
                break;
            }
        }
        Optional<TimeRange> rest =
                reached < range.toNanos() ? Optional.of(new TimeRange(reached, range.toNanos())) : Optional.empty();
        return runs.isEmpty() ? Optional.empty() : Optional.of(new RolledPeriod(runs, rest));
    }

    /** How many links the fabric had then: at least two. */
    int links(Rollup rollup) {
        return topology(rollup).linkCount();
    }

    /** Gives a frame of the whole fabric for each rollup, on the cables that it ended with. */
    void frames(RolledPeriod period, Consumer<PeakedFrame> out) {
        Map<Digest, Unrolling> latest = new HashMap<>();
        read(period, null, out, rollup -> {
            latest.keySet().retainAll(Set.of(rollup.topology()));
            return latest.computeIfAbsent(rollup.topology(), version -> new Unrolling(topology(rollup)));
        });
    }

    /** The same for a fabric that is cut down to the cables that some ports had last. None if they had none. */
    void cables(RolledPeriod period, Predicate<PortId> wanted, Consumer<PeakedFrame> out) {
        lastCables(period.all(), wanted).ifPresent(cut -> {
            Set<Guid> nodes = cut.cables().stream()
                    .flatMap(cable -> Stream.of(cable.a().guid(), cable.b().guid()))
                    .collect(Collectors.toSet());
            Unrolling unrolling = new Unrolling(cut);
            read(period, nodes, out, rollup -> unrolling);
        });
    }

    private void read(
            RolledPeriod period,
            @Nullable Set<Guid> nodes,
            Consumer<PeakedFrame> out,
            Function<Rollup, Unrolling> unrolling) {
        for (List<Rollup> run : period.runs()) {
            rollups.read(
                    run,
                    nodes,
                    (rollup, blocks) -> out.accept(unrolling
                            .apply(rollup)
                            .frame(
                                    rollup.firstNanos(),
                                    rollup.lastNanos(),
                                    blocks,
                                    settings.apply(rollup.key().fabric()).waitUnit())));
        }
    }

    private Optional<Topology> lastCables(List<Rollup> all, Predicate<PortId> wanted) {
        Map<Digest, Rollup> byVersion = new LinkedHashMap<>();
        for (int i = all.size() - 1; i >= 0; i--) {
            byVersion.putIfAbsent(all.get(i).topology(), all.get(i));
        }
        List<Rollup> newestFirst = List.copyOf(byVersion.values());
        int tries = Math.min(VERSIONS_SEARCHED, newestFirst.size());
        return IntStream.range(0, tries)
                .mapToObj(step -> newestFirst.get(step * (newestFirst.size() - 1) / Math.max(1, tries - 1)))
                .map(rollup -> StoredSweeps.cut(topology(rollup), wanted))
                .filter(cut -> cut.linkCount() > 0)
                .findFirst();
    }

    private Topology topology(Rollup rollup) {
        return topologies.get(rollup.topology(), version -> {
            try {
                return DocumentCodec.decodeTopology(
                        rollups.topology(rollup.key().fabric(), version));
            } catch (EnvelopeException e) {
                throw new IllegalStateException(
                        "The stored cables " + version + " cannot be read: " + e.getMessage(), e);
            }
        });
    }
}

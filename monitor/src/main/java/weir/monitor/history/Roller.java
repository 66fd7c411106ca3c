package weir.monitor.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.RolledBlock;
import weir.analytics.frame.Rolling;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.DocumentCodec;
import weir.monitor.FabricStatus;
import weir.monitor.Rounds;
import weir.store.Resolution;
import weir.store.Rollup;
import weir.store.Rollups;
import weir.store.Store;

/**
 * Makes the rollups that are due: a minute from the stored sweeps, and an hour from its minutes. Each is made whole
 * from what is stored, so making it again does no harm. One thread uses it.
 */
public final class Roller {
    /** Longer than the usual time between two sweeps, or two minutes, so that each is made once, after its end. */
    private static final Rollups.Patience PATIENCE =
            new Rollups.Patience(Duration.ofSeconds(20), Duration.ofMinutes(3));

    private static final Duration PAUSE = Duration.ofSeconds(2);

    /** A backlog is worked off in turns of about this length, which leaves time for live monitoring. */
    private static final Duration TURN = Duration.ofSeconds(1);

    private final Store store;
    private final Rollups rollups;
    private final StoredSweeps stored;
    private final Function<FabricId, FabricSettings> settings;
    private final Cache<Topology, Packed> packed =
            Caffeine.newBuilder().weakKeys().build();

    @SuppressWarnings("ArrayRecordComponent")
    private record Packed(Digest version, byte[] bytes) {
        static Packed of(Topology topology) {
            byte[] bytes = DocumentCodec.encode(topology);
            return new Packed(Digest.of(bytes), bytes);
        }
    }

    public Roller(Store store, StoredSweeps stored, Function<FabricId, FabricSettings> settings) {
        this.store = store;
        this.stored = stored;
        this.settings = settings;
        rollups = new Rollups(store);
    }

    /** Goes on in the background until closed. */
    public Rounds start() {
        return new Rounds("weir-rollups", PAUSE, () -> {
            long began = System.nanoTime();
            boolean more = true;
            while (more && System.nanoTime() - began < TURN.toNanos()) {
                more = rollups.makeNext(PATIENCE, this::make);
            }
        });
    }

    /** Rolls up all that is stored, without waiting for more. Stops early if another process is at it. */
    public void catchUp() {
        boolean more = true;
        while (more) {
            more = rollups.makeNext(Rollups.Patience.NONE, this::make);
        }
    }

    private Optional<Rollups.Made> make(Rollup.Key key) {
        Optional<Rollups.Made> made = key.resolution() == Resolution.MINUTE ? minute(key) : hour(key);
        return made.map(this::joinedWithEarlier);
    }

    private Optional<Rollups.Made> minute(Rollup.Key key) {
        List<Message.SweepEnd> own = store.sweepEnds(key.fabric(), key.startNanos() + 1, key.endNanos());
        if (own.isEmpty()) {
            return Optional.empty();
        }
        Stream<Message.SweepEnd> lead =
                store.latestSweepEnds(key.fabric(), key.startNanos(), Rollups.LEAD_SWEEPS).stream()
                        .filter(end -> end.slot().startNanos() + Rollups.reachNanos(end.slot()) > key.startNanos());
        Minute minute = new Minute(key);
        stored.replayTraffic(key.fabric(), Stream.concat(lead, own.stream()).toList(), minute::add);
        return minute.result();
    }

    private Optional<Rollups.Made> hour(Rollup.Key key) {
        List<Rollup> minutes = rollups.between(key.fabric(), Resolution.MINUTE, key.startNanos(), key.endNanos());
        if (minutes.isEmpty()) {
            return Optional.empty();
        }
        Rolling rolling = new Rolling();
        rollups.read(minutes, null, (minute, blocks) -> blocks.forEach(rolling::add));
        Rollup last = minutes.get(minutes.size() - 1);
        return Optional.of(new Rollups.Made(
                new Rollup(
                        key,
                        minutes.get(0).firstNanos(),
                        last.lastNanos(),
                        minutes.stream().mapToLong(Rollup::readings).sum(),
                        last.provenance(),
                        last.topology()),
                rolling.blocks(),
                () -> rollups.topology(key.fabric(), last.topology())));
    }

    /**
     * A sweep may come after retention has taken the others of its time. So a new rollup replaces a stored one only
     * if it covers as much, and whichever stands gains from the other the ports for which it has no figure.
     */
    private Rollups.Made joinedWithEarlier(Rollups.Made made) {
        Rollup.Key key = made.rollup().key();
        List<Rollup> found = rollups.between(key.fabric(), key.resolution(), key.startNanos(), key.endNanos());
        if (found.isEmpty()) {
            return made;
        }
        List<RolledBlock> earlier = new ArrayList<>();
        rollups.read(found, null, (rollup, blocks) -> earlier.addAll(blocks));
        boolean newStands = covers(made.rollup(), found.get(0));
        Rolling rolling = new Rolling();
        (newStands ? made.blocks() : earlier).forEach(rolling::add);
        (newStands ? earlier : made.blocks()).forEach(rolling::fillFrom);
        return new Rollups.Made(newStands ? made.rollup() : found.get(0), rolling.blocks(), made.packedTopology());
    }

    private static boolean covers(Rollup later, Rollup earlier) {
        return later.readings() >= earlier.readings()
                && later.firstNanos()
                        <= Math.max(earlier.firstNanos(), earlier.key().startNanos())
                && later.lastNanos() >= earlier.lastNanos();
    }

    /** Takes a minute's sweeps, after those that lead into it. */
    private final class Minute {
        private final Rollup.Key key;
        private final Map<Provenance, Framer> framers = new EnumMap<>(Provenance.class);
        private final Rolling rolling = new Rolling();
        private long firstNanos = Long.MAX_VALUE;
        private long readings;
        private Provenance provenance = Provenance.MEASURED;
        private @Nullable Frame last;

        Minute(Rollup.Key key) {
            this.key = key;
        }

        void add(Sweep sweep, List<Message.SweepEnd> ends) {
            Provenance kind = FabricStatus.provenanceOf(ends);
            Framer framer = framers.computeIfAbsent(
                    kind, first -> settings.apply(key.fabric()).framer());
            framer.next(sweep)
                    .filter(frame -> frame.endNanos() > key.startNanos())
                    .ifPresent(frame -> {
                        rolling.add(sweep, frame, framer.waitBytes());
                        firstNanos = Math.min(firstNanos, frame.startNanos());
                        readings += sweep.readings().size();
                        provenance = kind;
                        last = frame;
                    });
        }

        Optional<Rollups.Made> result() {
            return Optional.ofNullable(last)
                    .filter(frame -> frame.topology().linkCount() > 0)
                    .map(frame -> {
                        Packed cables = packed.get(frame.topology(), Packed::of);
                        return new Rollups.Made(
                                new Rollup(key, firstNanos, frame.endNanos(), readings, provenance, cables.version()),
                                rolling.blocks(),
                                cables::bytes);
                    });
        }
    }
}

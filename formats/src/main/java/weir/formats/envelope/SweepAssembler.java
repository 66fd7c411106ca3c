package weir.formats.envelope;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import weir.fabric.Nanos;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;

/**
 * Joins the messages of one fabric into sweeps of the whole fabric: the inverse of {@link SweepEncoder}. One thread
 * uses it. Messages of different keys may come in any order, and any may come twice.
 *
 * <p>A slot closes when every collector heard lately has ended its part and all its blocks and documents are there.
 * Otherwise it closes one slot length (2 s to 2 min) after its first message, by the {@code nowNanos} passed in, which
 * may be any clock that does not step. Slots come out in order, and what arrives for a closed slot is ignored.
 *
 * <p>The one exception to that order is a clock that was set back, or that leapt ahead and returned. After {@value
 * #ENDS_TO_REWIND} new sweeps in a row that lie behind the last slot, the assembler follows them.
 *
 * <p>To read the past, feed slot after slot to {@link #acceptRecorded}, and {@link #flush}. With more than {@value
 * #MAX_OPEN_SLOTS} slots or {@value #MAX_OPEN_ROWS} ports waiting, the oldest slot closes as it is.
 */
public final class SweepAssembler {
    static final int MAX_OPEN_SLOTS = 64;
    static final int MAX_OPEN_ROWS = 2_000_000;
    static final int ENDS_TO_REWIND = 3;

    private static final long MIN_WAIT_NANOS = 2 * Nanos.PER_SECOND;
    private static final long MAX_WAIT_NANOS = 120 * Nanos.PER_SECOND;
    private static final long STORAGE_RETRY_NANOS = Nanos.PER_SECOND / 2;
    private static final int REMEMBERED_ENDS = 4096;
    /** What holding a block or an end costs besides its rows, in rows. */
    private static final int ROWS_PER_MESSAGE = 4;

    /**
     * A closed slot.
     *
     * @param sweep its problems are the collectors' own, then what did not arrive
     * @param ends by collector name; empty if only blocks arrived
     * @param complete whether all that was sent or expected arrived; a sweep that failed and said so is complete
     */
    public record Assembled(Sweep sweep, List<Message.SweepEnd> ends, boolean complete) {
        public Assembled {
            ends = List.copyOf(ends);
        }
    }

    private record EndName(String collector, Slot slot, long tookNanos) {}

    private final DocumentShelf shelf;
    private final Consumer<Assembled> out;
    private final KnownCollectors roster = new KnownCollectors();
    private final NavigableMap<Long, OpenSlot> open = new TreeMap<>();
    private final Set<EndName> seenEnds = new LinkedHashSet<>();
    private final List<Message.SweepEnd> heldEnds = new ArrayList<>();
    private long openRows;
    private long closedThroughNanos = Long.MIN_VALUE;
    private Set<String> lastCollectors = Set.of();
    private long lastDeadlineNanos;
    private int endsBehind;

    /** @param storedDocuments gives a packed document that was sent before this assembler began to listen */
    public SweepAssembler(Function<Digest, Optional<byte[]>> storedDocuments, Consumer<Assembled> out) {
        this.shelf = new DocumentShelf(storedDocuments);
        this.out = out;
    }

    /** Takes a message, and hands on the slots that it completes. Deadlines are left to {@link #expire}. */
    public void accept(Message message, long nowNanos) {
        if (message instanceof Message.Block block) {
            add(block, nowNanos);
        } else if (message instanceof Message.SweepEnd end) {
            add(end, nowNanos);
        } else if (message instanceof Message.Piece piece) {
            shelf.add(piece);
        } else if (message instanceof Message.Manifest manifest) {
            shelf.add(manifest);
        }
        closeReady(nowNanos);
    }

    /** Holds a slot's ends until another slot begins, or the first would close it before a new collector is heard. */
    public void acceptRecorded(Message message) {
        if (message instanceof Message.SweepEnd end) {
            releaseEndsOutside(end.slot());
            heldEnds.add(end);
            return;
        }
        if (message instanceof Message.Block block) {
            releaseEndsOutside(block.slot());
        }
        accept(message, 0);
    }

    private void releaseEndsOutside(Slot slot) {
        if (!heldEnds.isEmpty() && heldEnds.get(0).slot().startNanos() != slot.startNanos()) {
            releaseEnds();
        }
    }

    private void releaseEnds() {
        heldEnds.forEach(end -> add(end, 0));
        heldEnds.clear();
        closeReady(0);
    }

    /** Closes the slots whose deadline has passed, and all before them. */
    public void expire(long nowNanos) {
        while (open.values().stream().anyMatch(slot -> nowNanos - slot.deadlineNanos >= 0)) {
            closeOldest();
        }
        closeReady(nowNanos);
    }

    /** Closes every open slot as it is. */
    public void flush() {
        if (!heldEnds.isEmpty()) {
            releaseEnds();
        }
        while (!open.isEmpty()) {
            closeOldest();
        }
    }

    private void add(Message.Block block, long nowNanos) {
        if (block.slot().startNanos() > closedThroughNanos) {
            OpenSlot slot = slot(block.slot(), nowNanos);
            roster.heard(block.origin().collector());
            if (slot.part(block.origin()).add(block)) {
                hold(slot, block.readings().size());
            }
        }
    }

    private void add(Message.SweepEnd end, long nowNanos) {
        String collector = end.origin().collector();
        if (!seenEnds.add(new EndName(collector, end.slot(), end.tookNanos()))) {
            return;
        }
        if (seenEnds.size() > REMEMBERED_ENDS) {
            seenEnds.remove(seenEnds.iterator().next());
        }
        roster.heard(collector);
        roster.ended(collector, end.slot());
        if (end.slot().startNanos() > closedThroughNanos) {
            OpenSlot slot = slot(end.slot(), nowNanos);
            slot.part(end.origin()).add(end);
            hold(slot, 0);
            return;
        }
        // A straggler's backlog must not turn time back while the others keep the fabric going.
        boolean leads = lastCollectors.contains(collector)
                || nowNanos - lastDeadlineNanos > MIN_WAIT_NANOS + end.slot().lengthNanos();
        if (leads && end.slot().startNanos() < closedThroughNanos && ++endsBehind >= ENDS_TO_REWIND) {
            closedThroughNanos = end.slot().startNanos();
            endsBehind = 0;
        }
    }

    private OpenSlot slot(Slot slot, long nowNanos) {
        return open.computeIfAbsent(slot.startNanos(), unused -> new OpenSlot(slot, nowNanos));
    }

    private void hold(OpenSlot slot, int rows) {
        slot.rows += rows + ROWS_PER_MESSAGE;
        openRows += rows + ROWS_PER_MESSAGE;
    }

    private void closeReady(long nowNanos) {
        while (!open.isEmpty()
                && (open.size() > MAX_OPEN_SLOTS
                        || openRows > MAX_OPEN_ROWS
                        || open.firstEntry().getValue().isReady(nowNanos))) {
            closeOldest();
        }
    }

    private void closeOldest() {
        OpenSlot slot = open.pollFirstEntry().getValue();
        openRows -= slot.rows;
        closedThroughNanos = slot.slot.startNanos();
        lastCollectors = Set.copyOf(slot.parts.keySet());
        lastDeadlineNanos = slot.deadlineNanos;
        endsBehind = 0;
        out.accept(slot.close());
    }

    private final class OpenSlot {
        private final Slot slot;
        private final long deadlineNanos;
        private final Map<String, SweepPart> parts = new TreeMap<>();
        private long askStorageNanos;
        private long rows;

        OpenSlot(Slot slot, long nowNanos) {
            this.slot = slot;
            deadlineNanos = nowNanos + Math.max(MIN_WAIT_NANOS, Math.min(MAX_WAIT_NANOS, slot.lengthNanos()));
            askStorageNanos = nowNanos;
        }

        SweepPart part(Origin origin) {
            return parts.computeIfAbsent(origin.collector(), unused -> new SweepPart());
        }

        boolean isReady(long nowNanos) {
            if (!parts.values().stream().allMatch(SweepPart::hasAllBlocks) || !roster.isAllIn(slot, parts.keySet())) {
                return false;
            }
            boolean askStorage = nowNanos - askStorageNanos >= 0;
            if (askStorage) {
                askStorageNanos = nowNanos + STORAGE_RETRY_NANOS;
            }
            return parts.values().stream().allMatch(part -> part.findDocuments(shelf, askStorage));
        }

        Assembled close() {
            List<String> gaps = new ArrayList<>();
            parts.forEach((collector, part) -> {
                part.findDocuments(shelf, true);
                gaps.addAll(part.gaps(collector));
            });
            roster.expectedIn(slot)
                    .filter(collector -> !parts.containsKey(collector))
                    .forEach(collector -> gaps.add("Nothing arrived in time from collector " + collector + "."));
            List<Message.SweepEnd> ends =
                    parts.values().stream().flatMap(part -> part.end().stream()).toList();
            List<String> problems = Stream.concat(ends.stream().flatMap(end -> end.problems().stream()), gaps.stream())
                    .toList();
            return new Assembled(
                    new Sweep(slot, roster.close(slot, parts), readings(), problems), ends, gaps.isEmpty());
        }

        private Readings readings() {
            return Readings.merge(parts.values().stream()
                    .map(part -> Readings.concat(part.blocks()))
                    .toList());
        }
    }
}

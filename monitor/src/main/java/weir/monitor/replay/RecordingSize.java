package weir.monitor.replay;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import weir.advisor.Progress;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.DocumentCodec;
import weir.monitor.RefusedException;
import weir.store.UploadRoom;

/**
 * What a recording will take of the disk budget and of the heap, estimated sweep by sweep before any is played. A small
 * file can stand for a great deal of either, and a full heap would end monitoring.
 */
final class RecordingSize {
    /** The live analysis keeps so many frames, each with the cables and jobs of its time. */
    private static final int FRAMES_KEPT = 72;

    private static final int FRAME_BYTES_PER_LINK = 48;
    /** Of what a document takes while it is decoded and analysed, about this part stays with its frames. */
    private static final int KEPT_PART = 4;

    private final String name;
    private final UploadRoom disk;
    private final long spareHeapBytes;
    private final Map<DocumentKind, Object> documents = new EnumMap<>(DocumentKind.class);
    private final Map<DocumentKind, Long> largestBytes = new EnumMap<>(DocumentKind.class);
    private final Deque<Long> frameBytes = new ArrayDeque<>();
    private long sweeps;
    private long diskBytes;
    private long heapBytes;
    private long chunks;
    private long lastChunk = Long.MIN_VALUE;

    RecordingSize(String name, UploadRoom disk, long spareHeapBytes) {
        this.name = name;
        this.disk = disk;
        this.spareHeapBytes = spareHeapBytes;
    }

    /** @throws RefusedException as soon as the sweeps so far do not fit */
    void add(Sweep sweep) {
        Progress.stopIfInterrupted("measuring");
        long kept = (long) FRAME_BYTES_PER_LINK * sweep.state().topology().linkCount();
        for (DocumentKind kind : DocumentKind.values()) {
            Object document = DocumentCodec.part(kind, sweep.state());
            if (!document.equals(documents.put(kind, document))) {
                long unpacked = DocumentCodec.unpackedBytes(kind, sweep.state());
                long decoded = unpacked * DocumentCodec.heapPerByte(kind);
                largestBytes.merge(kind, decoded, Math::max);
                diskBytes += unpacked / 2;
                // The analysis sheds superseded tables by itself.
                kept += kind == DocumentKind.TABLES ? 0 : decoded / KEPT_PART;
            }
        }
        frameBytes.add(kept);
        if (frameBytes.size() > FRAMES_KEPT) {
            frameBytes.remove();
        }
        heapBytes = Math.max(
                heapBytes,
                Stream.concat(frameBytes.stream(), largestBytes.values().stream())
                        .mapToLong(Long::longValue)
                        .sum());
        diskBytes += UploadRoom.storedBytes(sweep);
        long chunk = Math.floorDiv(sweep.slot().startNanos(), disk.chunkNanos());
        if (chunk > lastChunk) {
            chunks++;
            lastChunk = chunk;
        }
        sweeps++;
        requireRoomBeside(List.of());
    }

    /** For what is kept besides the sweeps. */
    void hold(long bytes) {
        heapBytes += bytes;
    }

    /** @param playing recordings that were let in, and have yet to take their room */
    void requireRoomBeside(List<RecordingSize> playing) {
        long heapLeft = spareHeapBytes
                - playing.stream().mapToLong(other -> other.heapBytes).sum();
        long diskLeft = disk.freeBytes()
                - playing.stream().mapToLong(other -> other.diskBytes).sum();
        String remedy = playing.isEmpty() ? " Send less, " : " Wait for the replays that are playing, send less, ";
        if (heapBytes > heapLeft) {
            throw RefusedException.tooLarge(needs(heapBytes, "memory") + "Weir can spare " + mib(heapLeft) + "."
                    + remedy + "or give Weir more with -Xmx in WEIR_JAVA_OPTIONS.");
        }
        if (diskBytes > diskLeft) {
            throw RefusedException.tooLarge(needs(diskBytes, "storage") + mib(diskLeft)
                    + " are left for uploads: " + mib(disk.usedBytes()) + " of the disk budget of "
                    + mib(disk.budgetBytes()) + " are in use, and the rest is kept for monitoring." + remedy
                    + "delete an upload, or raise --disk-budget.");
        }
        if (chunks > disk.freeChunks()) {
            throw RefusedException.tooLarge(
                    name + " has sweeps in more than " + disk.freeChunks() + " periods of "
                            + Duration.ofNanos(disk.chunkNanos()).toMinutes()
                            + " minutes, each of which takes a table in the database. Send a shorter time, or delete an upload.");
        }
    }

    private String needs(long bytes, String what) {
        return name + " needs " + mib(bytes) + " of " + what + " by its sweep " + sweeps + ", and ";
    }

    private static String mib(long bytes) {
        return String.format(Locale.ROOT, "%,.1f MiB", Math.max(0, bytes) / 0x1p20);
    }
}

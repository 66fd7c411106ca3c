package weir.formats.envelope;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * Turns one collector's sweeps into messages: pieces and a manifest for each document that changed, a block for each
 * switch with the adapters cabled to it, then the end. One thread uses it.
 *
 * <p>A document that stays the same is sent again after {@link #REPEAT_AFTER} and {@link #REPEAT_AFTER_SWEEPS} sweeps,
 * so that it never ages out of Kafka while sweeps still name it.
 */
public final class SweepEncoder {
    static final int PIECE_BYTES = 256 << 10;
    static final Duration REPEAT_AFTER = Duration.ofMinutes(10);
    static final int REPEAT_AFTER_SWEEPS = 60;

    // Together these keep an end under Kafka's 1 MB, at up to three bytes a character.
    private static final int MAX_PROBLEMS = 200;
    private static final int MAX_PROBLEM_CHARS = 1000;

    private final FabricId fabric;
    private final Origin origin;
    private final RoutingMode routingMode;
    private final boolean waitUnitDeclared;
    private final List<Document> documents =
            Stream.of(DocumentKind.values()).map(Document::new).toList();

    public SweepEncoder(FabricId fabric, Origin origin, RoutingMode routingMode) {
        this(fabric, origin, routingMode, false);
    }

    public SweepEncoder(FabricId fabric, Origin origin, RoutingMode routingMode, boolean waitUnitDeclared) {
        this.waitUnitDeclared = waitUnitDeclared;
        this.fabric = fabric;
        this.origin = origin;
        this.routingMode = routingMode;
    }

    /** Takes the time from the sweep's first reading to its last as its duration. */
    public List<Message> encode(Sweep sweep) {
        Readings readings = sweep.readings();
        LongSummaryStatistics times = IntStream.range(0, readings.size())
                .mapToLong(row -> readings.time(row).nanosSince(readings.time(0)))
                .summaryStatistics();
        return encode(sweep, readings.size() == 0 ? 0 : times.getMax() - times.getMin());
    }

    /** The messages in the order of sending. The last is the {@link Message.SweepEnd}. */
    public List<Message> encode(Sweep sweep, long tookNanos) {
        List<Message> messages = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        Map<DocumentKind, Digest> versions = new EnumMap<>(DocumentKind.class);
        for (Document document : documents) {
            try {
                document.announce(sweep, messages).ifPresent(version -> versions.put(document.kind, version));
            } catch (IllegalArgumentException e) {
                problems.add(
                        "Could not send the " + document.kind.name().toLowerCase(Locale.ROOT) + ": " + e.getMessage());
            }
        }
        problems.addAll(sweep.problems());
        Map<Guid, Readings.Builder> blocks = byAnchor(sweep.state().topology(), sweep.readings());
        blocks.forEach(
                (anchor, rows) -> messages.add(new Message.Block(fabric, origin, sweep.slot(), anchor, rows.build())));
        messages.add(new Message.SweepEnd(
                fabric,
                origin,
                sweep.slot(),
                blocks.size(),
                sweep.readings().size(),
                tookNanos,
                routingMode,
                versions,
                shortened(problems),
                waitUnitDeclared));
        return messages;
    }

    /** Call this when messages may not have arrived: the next sweep then carries its documents again. */
    public void sendFailed() {
        documents.forEach(document -> document.sent = null);
    }

    private static Map<Guid, Readings.Builder> byAnchor(Topology topology, Readings readings) {
        Map<Guid, Readings.Builder> blocks = new TreeMap<>();
        for (int row = 0; row < readings.size(); row++) {
            blocks.computeIfAbsent(anchor(topology, readings.portId(row)), unused -> new Readings.Builder())
                    .copy(readings, row);
        }
        return blocks;
    }

    private static Guid anchor(Topology topology, PortId port) {
        int link = topology.link(port);
        boolean onSwitch = link != Topology.ABSENT
                && !topology.isSwitch(topology.source(link))
                && topology.isSwitch(topology.target(link));
        return onSwitch ? topology.node(topology.target(link)).guid() : port.guid();
    }

    private static List<String> shortened(List<String> problems) {
        List<String> kept = problems.stream()
                .limit(MAX_PROBLEMS)
                .map(text -> text.length() > MAX_PROBLEM_CHARS ? text.substring(0, MAX_PROBLEM_CHARS) + "…" : text)
                .collect(Collectors.toCollection(ArrayList::new));
        if (problems.size() > MAX_PROBLEMS) {
            kept.add("And " + (problems.size() - MAX_PROBLEMS) + " more problems.");
        }
        return kept;
    }

    /** One kind of document: its latest version, packed once, and when it was last sent. */
    private final class Document {
        private final DocumentKind kind;
        private @Nullable Object latest;
        private byte[] packed = new byte[0];
        private Digest version = Digest.of(packed);
        private Message.@Nullable Manifest sent;
        private int sweepsSinceSent;

        Document(DocumentKind kind) {
            this.kind = kind;
        }

        /** Adds the document to the messages if it is due, and gives its version unless the sweep has none. */
        Optional<Digest> announce(Sweep sweep, List<Message> messages) {
            Object document = DocumentCodec.part(kind, sweep.state());
            if (document.equals(DocumentCodec.part(kind, FabricState.UNKNOWN))) {
                return Optional.empty();
            }
            if (!Objects.equals(document, latest)) {
                packed = DocumentCodec.encode(kind, sweep.state());
                version = Digest.of(packed);
            }
            latest = document;
            sweepsSinceSent++;
            if (isDue(sweep.slot())) {
                send(sweep.slot(), messages);
            }
            return Optional.of(version);
        }

        private boolean isDue(Slot slot) {
            return sent == null
                    || !sent.version().equals(version)
                    || (sweepsSinceSent >= REPEAT_AFTER_SWEEPS
                            && Math.abs(slot.startNanos() - sent.sinceNanos()) >= REPEAT_AFTER.toNanos());
        }

        private void send(Slot slot, List<Message> messages) {
            List<Digest> pieces = new ArrayList<>();
            for (int from = 0; from < packed.length; from += PIECE_BYTES) {
                Message.Piece piece = new Message.Piece(
                        fabric, kind, Arrays.copyOfRange(packed, from, Math.min(packed.length, from + PIECE_BYTES)));
                messages.add(piece);
                pieces.add(piece.digest());
            }
            sent = new Message.Manifest(fabric, kind, version, slot.startNanos(), pieces);
            sweepsSinceSent = 0;
            messages.add(sent);
        }
    }
}

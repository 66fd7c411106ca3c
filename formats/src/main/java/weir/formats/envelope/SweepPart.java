package weir.formats.envelope;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;

/** What has arrived of one collector's part of a slot. */
final class SweepPart {
    private final Map<Guid, Readings> blocks = new TreeMap<>();
    private final Map<DocumentKind, Object> documents = new EnumMap<>(DocumentKind.class);
    private final Map<DocumentKind, String> unreadable = new EnumMap<>(DocumentKind.class);
    private Message.@Nullable SweepEnd end;

    /** Returns false for a repeat. */
    boolean add(Message.Block block) {
        return blocks.putIfAbsent(block.anchor(), block.readings()) == null;
    }

    void add(Message.SweepEnd arrived) {
        if (end == null) {
            end = arrived;
        }
    }

    Optional<Message.SweepEnd> end() {
        return Optional.ofNullable(end);
    }

    Collection<Readings> blocks() {
        return blocks.values();
    }

    boolean hasAllBlocks() {
        return end != null && blocks.size() >= end.blocks();
    }

    /** Looks for the documents that the end names, and says whether none is left to wait for. */
    boolean findDocuments(DocumentShelf shelf, boolean askStorage) {
        versions().forEach((kind, version) -> {
            if (!documents.containsKey(kind) && !unreadable.containsKey(kind)) {
                try {
                    shelf.find(kind, version, askStorage).ifPresent(document -> documents.put(kind, document));
                } catch (EnvelopeException e) {
                    unreadable.put(kind, String.valueOf(e.getMessage()));
                }
            }
        });
        return documents.size() + unreadable.size() == versions().size();
    }

    /** Whether the part tells the state of the fabric. One that failed outright, or never ended, does not. */
    boolean tellsState() {
        return end != null && (end.blocks() > 0 || !end.versions().isEmpty());
    }

    /** Brings the collector's documents up to this part. Where a new version is missing, the old one stays. */
    void update(Map<DocumentKind, Object> held) {
        if (tellsState()) {
            // A sweep that failed may still tell of the subnet manager, whose death can be the cause.
            if (!blocks.isEmpty() || !versions().keySet().equals(Set.of(DocumentKind.MANAGEMENT))) {
                held.keySet().retainAll(versions().keySet());
            }
            held.putAll(documents);
        }
    }

    /** Sentences on what is missing. */
    List<String> gaps(String collector) {
        List<String> gaps = new ArrayList<>();
        if (end == null) {
            gaps.add("Collector " + collector + " did not end its sweep in time.");
        } else if (!hasAllBlocks()) {
            gaps.add("Only " + blocks.size() + " of " + end.blocks() + " blocks from collector " + collector
                    + " arrived in time.");
        }
        for (DocumentKind kind : DocumentKind.values()) {
            if (versions().containsKey(kind) && !documents.containsKey(kind)) {
                gaps.add("Could not load the " + kind.name().toLowerCase(Locale.ROOT) + " of collector " + collector
                        + ": " + unreadable.getOrDefault(kind, "that version has not arrived") + ".");
            }
        }
        return gaps;
    }

    private Map<DocumentKind, Digest> versions() {
        return end == null ? Map.of() : end.versions();
    }
}

package weir.formats.envelope;

import java.io.ByteArrayOutputStream;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;

/**
 * Finds a version of a document: among those in use, in the latest pieces and manifests, or in storage. A version is
 * the same object for as long as anyone holds it.
 */
final class DocumentShelf {
    private static final int MAX_ENTRIES = 2048;
    private static final long MAX_PIECE_BYTES = 128 << 20;

    private final Function<Digest, Optional<byte[]>> stored;
    private final Map<Digest, byte[]> pieces = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Digest, List<Digest>> manifests = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<Name, WeakReference<Object>> inUse = new HashMap<>();
    private long pieceBytes;

    private record Name(DocumentKind kind, Digest version) {}

    DocumentShelf(Function<Digest, Optional<byte[]>> stored) {
        this.stored = stored;
    }

    void add(Message.Piece piece) {
        if (pieces.put(piece.digest(), piece.content()) == null) {
            pieceBytes += piece.content().length;
        }
        Iterator<byte[]> oldest = pieces.values().iterator();
        while (pieceBytes > MAX_PIECE_BYTES || pieces.size() > MAX_ENTRIES) {
            pieceBytes -= oldest.next().length;
            oldest.remove();
        }
    }

    void add(Message.Manifest manifest) {
        manifests.put(manifest.version(), manifest.pieces());
        if (manifests.size() > MAX_ENTRIES) {
            manifests.remove(manifests.keySet().iterator().next());
        }
    }

    /** The decoded document, or none if it has not arrived. Storage is slow, so it is asked only on request. */
    Optional<Object> find(DocumentKind kind, Digest version, boolean askStorage) throws EnvelopeException {
        Name name = new Name(kind, version);
        Optional<Object> known = Optional.ofNullable(inUse.get(name)).map(WeakReference::get);
        if (known.isPresent()) {
            return known;
        }
        Optional<byte[]> packed = joined(version).or(() -> askStorage ? fromStorage(version) : Optional.empty());
        if (packed.isEmpty()) {
            return Optional.empty();
        }
        Object document = DocumentCodec.decode(kind, packed.get());
        inUse.values().removeIf(reference -> reference.refersTo(null));
        inUse.put(name, new WeakReference<>(document));
        return Optional.of(document);
    }

    private Optional<byte[]> joined(Digest version) {
        List<Digest> names = manifests.get(version);
        if (names == null || !pieces.keySet().containsAll(names)) {
            return Optional.empty();
        }
        List<byte[]> parts = names.stream()
                .map(name -> Objects.requireNonNull(pieces.get(name)))
                .toList();
        if (parts.stream().mapToLong(part -> part.length).sum() > MAX_PIECE_BYTES) {
            return Optional.empty();
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        parts.forEach(whole::writeBytes);
        return Optional.of(whole.toByteArray()).filter(bytes -> Digest.of(bytes).equals(version));
    }

    private Optional<byte[]> fromStorage(Digest version) {
        try {
            return stored.apply(version);
        } catch (RuntimeException e) {
            // Sweeps go on while storage is away; each says which document it lacks.
            return Optional.empty();
        }
    }
}

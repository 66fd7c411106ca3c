package weir.monitor.history;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.topology.Topology;
import weir.formats.envelope.DocumentCodec;
import weir.formats.envelope.EnvelopeException;
import weir.store.Store;

/** The documents that a stored sweep names. Decoding is costly, so recent versions are kept. */
final class StoredStates {
    private static final int VERSIONS_KEPT = 16;

    private final Store store;
    private final Map<DocumentKind, Cache<Digest, Object>> recent = new EnumMap<>(DocumentKind.class);

    StoredStates(Store store) {
        this.store = store;
        for (DocumentKind kind : DocumentKind.values()) {
            recent.put(
                    kind,
                    Caffeine.newBuilder()
                            .maximumSize(VERSIONS_KEPT)
                            .softValues()
                            .build());
        }
    }

    /** A sweep that knows no cables, such as one that failed, changes only what it tells of the subnet manager. */
    FabricState of(List<Message.SweepEnd> ends, FabricState before) {
        FabricState state = FabricState.of(Arrays.stream(DocumentKind.values())
                .flatMap(kind -> named(ends, kind))
                .toList());
        return state.topology().nodeCount() > 0
                ? state
                : before.with(state.management().or(before.management()));
    }

    Optional<Topology> topology(List<Message.SweepEnd> ends) {
        return named(ends, DocumentKind.TOPOLOGY).map(Topology.class::cast).findFirst();
    }

    private Stream<Object> named(List<Message.SweepEnd> ends, DocumentKind kind) {
        return ends.stream()
                .flatMap(
                        end -> Optional.ofNullable(end.versions().get(kind))
                                .flatMap(version -> load(end.fabric(), kind, version))
                                .stream());
    }

    private Optional<Object> load(FabricId fabric, DocumentKind kind, Digest version) {
        Cache<Digest, Object> cache = Objects.requireNonNull(recent.get(kind));
        Optional<Object> document = Optional.ofNullable(cache.getIfPresent(version))
                .or(() -> store.document(fabric, version).map(packed -> decode(kind, version, packed)));
        document.ifPresent(found -> cache.put(version, found));
        return document;
    }

    private static Object decode(DocumentKind kind, Digest version, byte[] packed) {
        try {
            return DocumentCodec.decode(kind, packed);
        } catch (EnvelopeException e) {
            throw new IllegalStateException(
                    "The stored " + kind + " " + version + " cannot be read: " + e.getMessage(), e);
        }
    }
}

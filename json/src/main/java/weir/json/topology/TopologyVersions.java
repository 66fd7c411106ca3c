package weir.json.topology;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Objects;
import weir.fabric.sweep.Digest;
import weir.fabric.topology.Topology;
import weir.formats.envelope.DocumentCodec;

/** Names a topology by its content, so that a client can tell whether a frame's arrays fit the cables that it holds. */
final class TopologyVersions {
    private static final LoadingCache<Topology, String> KNOWN = Caffeine.newBuilder()
            .weakKeys()
            .build(topology -> Digest.of(DocumentCodec.encode(topology)).hex());

    private TopologyVersions() {}

    static String of(Topology topology) {
        return Objects.requireNonNull(KNOWN.get(topology));
    }
}

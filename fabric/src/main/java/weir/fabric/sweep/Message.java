package weir.fabric.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;

/**
 * What a collector sends, and what Kafka, folders of sweeps and the store all hold. A sweep is its blocks and then its
 * end. Cables, tables and jobs outgrow a message, so each version goes ahead as pieces and then a manifest.
 *
 * <p>Any message may arrive twice, and only those with the same key keep their order.
 */
public sealed interface Message {
    FabricId fabric();

    /**
     * The readings of one switch and the adapters cabled to it. Within a slot, a collector sends one block an anchor.
     *
     * @param anchor the switch; for a node whose switch is not known, that node
     */
    record Block(FabricId fabric, Origin origin, Slot slot, Guid anchor, Readings readings) implements Message {}

    /**
     * Ends a collector's part of a slot. A sweep that read nothing ends too, with no blocks and its problem.
     *
     * @param blocks how many blocks the collector sent for the slot
     * @param tookNanos how long the sweep took
     * @param versions the documents under which the ports were read; a kind that the collector lacks is absent
     * @param waitUnitDeclared whether the readings' wait unit comes from the collector's operator, and not the ports
     */
    record SweepEnd(
            FabricId fabric,
            Origin origin,
            Slot slot,
            int blocks,
            int ports,
            long tookNanos,
            RoutingMode routingMode,
            Map<DocumentKind, Digest> versions,
            List<String> problems,
            boolean waitUnitDeclared)
            implements Message {
        public SweepEnd {
            versions = Map.copyOf(versions);
            problems = List.copyOf(problems);
        }
    }

    /** A part of an encoded document, named by its {@link #digest}. */
    record Piece(FabricId fabric, DocumentKind kind, byte[] content) implements Message {
        public Digest digest() {
            return Digest.of(content);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Piece that
                    && fabric.equals(that.fabric)
                    && kind == that.kind
                    && Arrays.equals(content, that.content);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(content);
        }
    }

    /**
     * Commits a version of a document: its pieces, joined in this order, have the digest {@code version}.
     *
     * @param sinceNanos the start of the slot in which it was sent
     */
    record Manifest(FabricId fabric, DocumentKind kind, Digest version, long sinceNanos, List<Digest> pieces)
            implements Message {
        public Manifest {
            pieces = List.copyOf(pieces);
        }
    }
}

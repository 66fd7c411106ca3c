package weir.json.operation;

import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.analytics.incidents.Silence;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.store.SilenceTable;

/**
 * A maintenance window. With no name, guid or kind it covers the whole fabric.
 *
 * @param name of the switch or adapter or, without a guid, of a host
 */
public record SilenceJson(
        long id,
        Instant start,
        Instant end,
        String comment,
        @Nullable String name,
        @Nullable Guid guid,
        @Nullable Integer port,
        @Nullable String kind,
        @Nullable String by) {
    /**
     * @param start null for now
     * @param name of a host, switch or adapter, in place of a guid
     */
    public record NewSilenceJson(
            @Nullable Instant start,
            Instant end,
            String comment,
            @Nullable String name,
            @Nullable Guid guid,

            @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) @Nullable
            Integer port,

            @Nullable String kind) {}

    public static SilenceJson of(SilenceTable.StoredSilence stored) {
        Silence silence = stored.silence();
        return new SilenceJson(
                stored.id(),
                Nanos.toInstant(silence.startNanos()),
                Nanos.toInstant(silence.endNanos()),
                silence.comment(),
                silence.name(),
                silence.node(),
                silence.port(),
                silence.kind(),
                stored.by());
    }
}

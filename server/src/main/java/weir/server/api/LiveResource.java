package weir.server.api;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestStreamElementType;
import weir.fabric.Nanos;
import weir.monitor.live.LiveFabrics;

/** The live feed. It carries only notices, and a client that reads slowly gets only the latest of each fabric, so it holds up nobody. */
@Path("/api/v1/live")
@Tag(name = "Fabrics")
public class LiveResource {
    private final LiveFabrics live;

    LiveResource(LiveFabrics live) {
        this.live = live;
    }

    /** A fabric has a new sweep. */
    public record NoticeJson(String fabric, Instant end) {}

    @GET
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @RestStreamElementType(MediaType.APPLICATION_JSON)
    @Operation(summary = "Server-sent events: one for each new sweep of any fabric")
    public Multi<NoticeJson> live() {
        return latestOfEachFabric(subscriber -> live.subscribe(status -> subscriber.accept(new NoticeJson(
                status.id().value(), Nanos.toInstant(status.slot().startNanos())))));
    }

    /** A fabric stands in a client's queue at most once, so a busy one neither fills it nor pushes a quiet one out. */
    static Multi<NoticeJson> latestOfEachFabric(Function<Consumer<NoticeJson>, Runnable> subscribe) {
        Map<String, NoticeJson> owed = new ConcurrentHashMap<>();
        return Multi.createFrom()
                .<String>emitter(
                        queue -> queue.onTermination(subscribe.apply(notice -> {
                            if (owed.put(notice.fabric(), notice) == null) {
                                queue.emit(notice.fabric());
                            }
                        })),
                        BackPressureStrategy.BUFFER)
                .map(owed::remove);
    }
}

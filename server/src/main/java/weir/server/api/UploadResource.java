package weir.server.api;

import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.json.operation.ReplayJson;
import weir.json.topology.InspectionJson;
import weir.monitor.replay.Replays;
import weir.monitor.replay.Speed;
import weir.monitor.replay.Uploads;
import weir.monitor.settings.SettingsRegistry;
import weir.server.limits.Admission;

/** Traces, and dumps from a fabric that Weir is not connected to. */
@Path("/api/v1/uploads")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
public class UploadResource {
    private final Uploads uploads;
    private final SettingsRegistry settings;

    UploadResource(Uploads uploads, SettingsRegistry settings) {
        this.uploads = uploads;
        this.settings = settings;
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Operation(
            summary = "Play a trace, or say what a file or archive holds and make a fabric of it",
            description = "/api/v1/replays/{fabric} tells when the new fabric is complete.")
    @APIResponse(
            responseCode = "200",
            description = "What the dumps hold",
            content = @Content(schema = @Schema(implementation = InspectionJson.class)))
    @APIResponse(
            responseCode = "202",
            description = "The trace has begun to play",
            content = @Content(schema = @Schema(implementation = ReplayJson.class)))
    public Response upload(
            @QueryParam("name")
                    @DefaultValue("upload")
                    @Parameter(description = "The file's name, for warnings and for a time in it")
                    String name,
            @QueryParam("fabric")
                    @Parameter(
                            description =
                                    "The id of a new fabric. Without it, a trace gets one, and dumps are not kept")
                    @Nullable
                    FabricId fabric,
            @QueryParam("speed") @DefaultValue("max") @Parameter(description = "Times the original pace, or max")
                    Speed speed,
            @QueryParam("fileTimes")
                    @DefaultValue("false")
                    @Parameter(description = "Whether modification times in an archive date sweeps that state no time")
                    boolean fileTimes,
            @Context HttpServerResponse response,
            InputStream file)
            throws IOException {
        Replays.Order order = new Replays.Order(name, fabric, speed);
        BufferedInputStream in = new BufferedInputStream(file);
        if (Uploads.isTrace(in)) {
            ReplayJson replay = ReplayJson.of(uploads.acceptTrace(order, in, Admission.watch(response)));
            return Response.accepted(replay)
                    .header(HttpHeaders.LOCATION, "/api/v1/replays/" + replay.fabric())
                    .build();
        }
        Uploads.Result result = uploads.acceptDumps(order, fileTimes, in, Admission.watch(response));
        return Response.ok(InspectionJson.of(
                        result.contents(),
                        result.warnings(),
                        settings.defaults().hostRule(),
                        false))
                .build();
    }
}

package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.fabric.FabricId;
import weir.monitor.query.Queries;
import weir.monitor.replay.Exports;

/** A stored period as a file. */
@Path("/api/v1/fabrics/{id}/trace")
@Tag(name = "Replays")
public class ExportResource {
    private final Queries queries;

    ExportResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Operation(summary = "A period's sweeps as a trace", description = "The default period is all that is stored.")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM,
                            schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public Response exportTrace(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        Exports.Export export = period.of(id, queries).export();
        return Downloads.of(id + ".trace", MediaType.APPLICATION_OCTET_STREAM, (StreamingOutput) export::writeTo);
    }
}

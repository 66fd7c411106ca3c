package weir.server.api;

import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.Wording;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Names;
import weir.formats.Sheets;
import weir.formats.Warning;
import weir.json.operation.FabricSettingsJson;
import weir.json.operation.FabricSettingsJson.SettingValuesJson;
import weir.monitor.RefusedException;
import weir.monitor.live.LiveFabrics;
import weir.monitor.replay.Uploads;
import weir.monitor.settings.SettingsRegistry;

/** What is known of a fabric that its counters do not tell. A change applies to its past too. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
public class SettingsResource {
    /** The settings that are given as files. */
    public enum SettingsSheet {
        PLAN,
        HOST_MAP
    }

    private final LiveFabrics live;
    private final SettingsRegistry settings;
    private final Uploads uploads;

    SettingsResource(LiveFabrics live, SettingsRegistry settings, Uploads uploads) {
        this.live = live;
        this.settings = settings;
        this.uploads = uploads;
    }

    @GET
    @Path("{id}/settings")
    @Operation(summary = "The fabric's own settings, and those in force")
    public FabricSettingsJson settings(@PathParam("id") FabricId id) {
        live.require(id);
        return FabricSettingsJson.of(settings.own(id), settings.of(id), List.of());
    }

    @PUT
    @Path("{id}/settings")
    @Operation(summary = "Replaces the fabric's own settings, but for its sheets. One that is left out is unset")
    public FabricSettingsJson setSettings(@PathParam("id") FabricId id, SettingValuesJson body) {
        try {
            FabricSettings values = body.toSettings();
            return change(id, own -> values.withSheets(own.hostMap(), own.plan()), List.of());
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(Wording.sentence(String.valueOf(e.getMessage())));
        }
    }

    @PUT
    @Path("{id}/settings/{sheet}")
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Sets the fabric's cabling plan or host map, from a file as --plan and --host-map take it")
    public FabricSettingsJson setSheet(
            @PathParam("id") FabricId id, @PathParam("sheet") SettingsSheet sheet, InputStream file)
            throws IOException {
        live.require(id);
        Uploads.Result read = uploads.inspect(Wording.word(sheet), false, file, Optional::empty);
        Sheets sheets = read.contents().sheets();
        List<String> warnings = read.warnings().stream().map(Warning::toString).toList();
        if (sheet == SettingsSheet.PLAN && !sheets.plan().cables().isEmpty()) {
            return change(id, own -> own.withSheets(own.hostMap(), sheets.plan()), warnings);
        }
        if (sheet == SettingsSheet.HOST_MAP && !sheets.hostMap().isEmpty()) {
            return change(id, own -> own.withSheets(sheets.hostMap(), own.plan()), warnings);
        }
        throw RefusedException.invalid((sheet == SettingsSheet.PLAN
                        ? "The file holds no planned cables. Give a sheet with both ends of each cable. "
                        : "The file holds no hosts. Give a sheet with the columns guid and host. ")
                + Names.some(warnings, 3));
    }

    @DELETE
    @Path("{id}/settings/{sheet}")
    @Operation(summary = "Goes back to the server's --plan or --host-map")
    public FabricSettingsJson resetSheet(@PathParam("id") FabricId id, @PathParam("sheet") SettingsSheet sheet) {
        return change(
                id,
                own -> sheet == SettingsSheet.PLAN
                        ? own.withSheets(own.hostMap(), null)
                        : own.withSheets(null, own.plan()),
                List.of());
    }

    private FabricSettingsJson change(FabricId id, UnaryOperator<FabricSettings> change, List<String> warnings) {
        live.change(live.require(id).id(), change);
        return FabricSettingsJson.of(settings.own(id), settings.of(id), warnings);
    }
}

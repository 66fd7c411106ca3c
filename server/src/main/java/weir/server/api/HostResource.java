package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.jobs.JobList;
import weir.json.operation.HostCheckJson;
import weir.json.operation.HostListsJson;
import weir.monitor.hosts.HostCheck;
import weir.monitor.hosts.HostChecks;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Which hosts should take no job. Questions about the present take no turn, since every host asks each minute. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Hosts to drain")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class HostResource {
    private static final String FABRIC = "The default is every watched fabric";
    private static final Pattern NOT_IN_A_LINE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    /** The lists that a script acts on. */
    public enum HostList {
        DRAIN,
        RESUME
    }

    private final HostChecks checks;

    HostResource(HostChecks checks) {
        this.checks = checks;
    }

    @GET
    @Path("hosts")
    @Operation(summary = "The hosts to drain, those that may resume, and those in between")
    public HostListsJson hostLists(
            @QueryParam("fabric") @Parameter(description = FABRIC) @Nullable FabricId fabric,
            @BeanParam PeriodQuery period) {
        return HostListsJson.of(checks.lists(new HostChecks.Question(fabric, period.from, period.to)));
    }

    @GET
    @Path("hosts/{name}")
    @Operation(summary = "Whether a host should take jobs, by its name")
    public HostCheckJson hostCheck(
            @PathParam("name") String name,
            @QueryParam("fabric") @Parameter(description = FABRIC) @Nullable FabricId fabric,
            @BeanParam PeriodQuery period) {
        return HostCheckJson.of(checks.check(name, new HostChecks.Question(fabric, period.from, period.to)));
    }

    @GET
    @Path("hosts/{name}/verdict")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "The same for now, as one line: the verdict, a space and the reason")
    public String hostVerdict(
            @PathParam("name") String name,
            @QueryParam("fabric") @Parameter(description = FABRIC) @Nullable FabricId fabric) {
        HostCheck check = checks.check(name, checks.now(fabric));
        return line(Wording.word(check.fitness()), check.reason());
    }

    @GET
    @Path("host-lists/{list}")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(
            summary = "One list for now, a host to a line: its name, a space and the reason",
            description = "A name that Slurm would read as several hosts is left out.")
    public String hostList(
            @PathParam("list") HostList list,
            @QueryParam("fabric") @Parameter(description = FABRIC) @Nullable FabricId fabric) {
        HostCheck.Lists lists = checks.lists(checks.now(fabric));
        return (list == HostList.DRAIN ? lists.drain() : lists.resume())
                .stream()
                        .filter(host -> JobList.isOneName(host.name()))
                        .map(host -> line(host.name(), host.check().reason()))
                        .collect(Collectors.joining());
    }

    /** Reasons hold names from switches and files, and none of those may begin a line of its own. */
    private static String line(String word, String reason) {
        return word + " " + NOT_IN_A_LINE.matcher(reason).replaceAll("?") + "\n";
    }
}

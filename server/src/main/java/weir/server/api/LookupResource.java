package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.frame.Frame;
import weir.analytics.report.Report;
import weir.analytics.search.Search;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;
import weir.json.analysis.ErrorCountJson;
import weir.json.analysis.JobLinkJson;
import weir.json.analysis.LinkUsersJson;
import weir.json.analysis.NodeTrafficJson;
import weir.json.topology.HostJson;
import weir.json.topology.NodePortsJson;
import weir.json.topology.ScheduledJobJson;
import weir.json.topology.SearchJson;
import weir.json.topology.SignalJson;
import weir.monitor.RefusedException;
import weir.monitor.history.NodeTraffic;
import weir.monitor.history.NodesAndJobs;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** One link, node, host or job at a time, and the search that finds them. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Links, nodes and jobs")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class LookupResource {
    private final Queries queries;

    LookupResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Path("{id}/search")
    @Operation(summary = "The nodes and jobs that match a name, GUID, LID or id, best first")
    @Limited(RequestClass.CHART)
    public SearchJson search(
            @PathParam("id") FabricId id,
            @QueryParam("q") @DefaultValue("") String text,
            @QueryParam("limit") @DefaultValue("12") @Schema(minimum = "1", maximum = "1000") int limit,
            @BeanParam PeriodQuery period) {
        NodesAndJobs roster = period.of(id, queries).knownNodes();
        return SearchJson.of(
                new Search(text).in(roster.topology().nodes(), roster.jobs().values()), limit);
    }

    @GET
    @Path("{id}/links/{guid}/{port}/users")
    @Operation(summary = "The jobs and estimated flows on one link")
    public LinkUsersJson linkUsers(
            @PathParam("id") FabricId id,
            @PathParam("guid") Guid guid,
            @PathParam("port") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period) {
        PortId portId = new PortId(guid, port);
        Report report = period.of(id, queries).report();
        Topology topology = report.diagnosis().topology();
        int link = topology.link(portId);
        if (link == Topology.ABSENT) {
            throw RefusedException.notFound("Fabric " + id + " has no cable at port " + portId + ".");
        }
        return LinkUsersJson.of(report.usage(), topology, link);
    }

    @GET
    @Path("{id}/links/{guid}/{port}/errors")
    @Operation(summary = "The error counters at both ends of a cable, and how far they rose")
    @Limited(RequestClass.CHART)
    public List<ErrorCountJson> linkErrors(
            @PathParam("id") FabricId id,
            @PathParam("guid") Guid guid,
            @PathParam("port") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        return query.errors(new PortId(guid, port)).stream()
                .map(ErrorCountJson::of)
                .toList();
    }

    @GET
    @Path("{id}/links/{guid}/{port}/signal")
    @Operation(
            summary = "The modules at both ends of a cable: error rates, light and temperature, now and by the day",
            description = "This port's end comes first. An end without readings is left out.")
    @Limited(RequestClass.CHART)
    public List<SignalJson> linkSignal(
            @PathParam("id") FabricId id,
            @PathParam("guid") Guid guid,
            @PathParam("port") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period) {
        return period.of(id, queries).signals(new PortId(guid, port)).stream()
                .map(SignalJson::of)
                .toList();
    }

    @GET
    @Path("{id}/nodes/{guid}")
    @Operation(summary = "A switch or adapter, with the load of each cable in both directions")
    public NodePortsJson node(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        Frame frame = period.of(id, queries).cables();
        return NodePortsJson.of(frame, indexOf(frame.topology(), guid));
    }

    @GET
    @Path("{id}/nodes/{guid}/history")
    @Operation(summary = "A node's traffic over time")
    @Limited(RequestClass.CHART)
    public List<NodeTrafficJson> nodeHistory(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Topology topology = query.knownNodes().topology();
        return traffic(query, topology, List.of(indexOf(topology, guid)));
    }

    @GET
    @Path("{id}/hosts/{guid}")
    @Operation(summary = "The host that holds an adapter, with all its adapters")
    public HostJson host(@PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Frame frame = query.cables();
        Hosts hosts = query.hosts(frame.topology());
        int adapter = indexOf(frame.topology(), guid);
        return new HostJson(
                hosts.hostOf(adapter).orElse(null),
                siblings(hosts, adapter).stream()
                        .map(node -> NodePortsJson.of(frame, node))
                        .toList());
    }

    @GET
    @Path("{id}/hosts/{guid}/history")
    @Operation(summary = "A host's traffic over time")
    @Limited(RequestClass.CHART)
    public List<NodeTrafficJson> hostHistory(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Topology topology = query.knownNodes().topology();
        return traffic(query, topology, siblings(query.hosts(topology), indexOf(topology, guid)));
    }

    @GET
    @Path("{id}/hosts/{guid}/jobs")
    @Operation(summary = "The jobs that were listed on a host")
    @Limited(RequestClass.CHART)
    public List<ScheduledJobJson> hostJobs(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        NodesAndJobs roster = query.nodesAndJobs();
        Hosts hosts = query.hosts(roster.topology());
        int adapter = indexOf(roster.topology(), guid);
        return roster.jobs().values().stream()
                .filter(job -> adaptersOf(job, hosts).contains(adapter))
                .map(job -> ScheduledJobJson.of(query.withTimes(job), roster.topology(), hosts))
                .toList();
    }

    @GET
    @Path("{id}/jobs/{job}")
    @Operation(summary = "A job and its hosts", description = "Its verdict is in the diagnosis.")
    @Limited(RequestClass.CHART)
    public ScheduledJobJson scheduledJob(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        NodesAndJobs roster = query.nodesAndJobs();
        return ScheduledJobJson.of(
                query.withTimes(listed(roster, job)), roster.topology(), query.hosts(roster.topology()));
    }

    @GET
    @Path("{id}/jobs/{job}/history")
    @Operation(summary = "The traffic of a job's hosts while it ran")
    @Limited(RequestClass.CHART)
    public List<NodeTrafficJson> jobHistory(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        NodesAndJobs roster = query.nodesAndJobs();
        Job found = query.withTimes(listed(roster, job));
        Set<Guid> adapters = guids(roster.topology(), adaptersOf(found, query.hosts(roster.topology())));
        return NodeTraffic.during(found, query.traffic(adapters)).stream()
                .map(NodeTrafficJson::of)
                .toList();
    }

    @GET
    @Path("{id}/jobs/{job}/links")
    @Operation(summary = "The links on a job's estimated paths, and those of its own cables")
    public List<JobLinkJson> jobLinks(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period) {
        Report report = period.of(id, queries).report();
        return report
                .usage()
                .linksOf(job)
                .orElseThrow(() -> RefusedException.notFound("Job " + job + " did not run at this time."))
                .entrySet()
                .stream()
                .map(link -> JobLinkJson.of(report.loads(), link.getKey(), link.getValue()))
                .toList();
    }

    private static List<NodeTrafficJson> traffic(FabricQuery query, Topology topology, List<Integer> nodes) {
        return query.traffic(guids(topology, nodes)).stream()
                .map(NodeTrafficJson::of)
                .toList();
    }

    private static Set<Guid> guids(Topology topology, List<Integer> nodes) {
        return nodes.stream().map(node -> topology.node(node).guid()).collect(Collectors.toSet());
    }

    private static List<Integer> siblings(Hosts hosts, int adapter) {
        return hosts.hostOf(adapter).map(hosts::adaptersOf).orElse(List.of(adapter));
    }

    private static List<Integer> adaptersOf(Job job, Hosts hosts) {
        return job.hosts().stream()
                .flatMap(host -> hosts.adaptersOf(host).stream())
                .toList();
    }

    private static Job listed(NodesAndJobs roster, String id) {
        return Optional.ofNullable(roster.jobs().get(id))
                .orElseThrow(() -> RefusedException.notFound("No job " + id + " was listed in this period."));
    }

    private static int indexOf(Topology topology, Guid guid) {
        int node = topology.indexOf(guid);
        if (node == Topology.ABSENT) {
            throw RefusedException.notFound("The fabric has no node " + guid + " at this time.");
        }
        return node;
    }
}

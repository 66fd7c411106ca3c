package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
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
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.history.History;
import weir.monitor.history.NodesAndJobs;
import weir.monitor.history.PastReports;
import weir.monitor.live.LiveFabrics;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** One link, node, host or job at a time, and the search that finds them. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Links, nodes and jobs")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class LookupResource {
    private static final Duration DEFAULT_HISTORY = Duration.ofMinutes(15);

    private final LiveFabrics live;
    private final History history;
    private final PastReports past;
    private final Interpretation interpretation;

    LookupResource(LiveFabrics live, History history, PastReports past, Interpretation interpretation) {
        this.live = live;
        this.history = history;
        this.past = past;
        this.interpretation = interpretation;
    }

    @GET
    @Path("{id}/search")
    @Operation(summary = "The nodes and jobs that match a name, GUID, LID or id, best first")
    @Limited(RequestClass.CHART)
    public SearchJson search(
            @PathParam("id") FabricId id,
            @QueryParam("q") @DefaultValue("") String query,
            @QueryParam("limit") @DefaultValue("12") @Schema(minimum = "1", maximum = "1000") int limit,
            @BeanParam PeriodQuery period) {
        NodesAndJobs roster = roster(live.require(id), period);
        return SearchJson.of(
                new Search(query).in(roster.topology().nodes(), roster.jobs().values()), limit);
    }

    @GET
    @Path("{id}/links/{guid}/{port}/users")
    @Operation(summary = "The jobs and estimated flows on one link")
    public LinkUsersJson linkUsers(
            @PathParam("id") FabricId id,
            @PathParam("guid") Guid guid,
            @PathParam("port") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period)
            throws InterruptedException {
        PortId portId = new PortId(guid, port);
        Report report = report(id, period);
        Topology topology = report.diagnosis().topology();
        int link = topology.link(portId);
        if (link == Topology.ABSENT) {
            throw RefusedException.notFound("Fabric " + id + " has no cable at port " + portId + ".");
        }
        return LinkUsersJson.of(report.usage(hosts(topology)), topology, link);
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
        FabricStatus fabric = live.require(id);
        return history.errors(fabric.id(), new PortId(guid, port), period.range(fabric, DEFAULT_HISTORY)).stream()
                .map(ErrorCountJson::of)
                .toList();
    }

    @GET
    @Path("{id}/nodes/{guid}")
    @Operation(summary = "A switch or adapter, with the load of each cable in both directions")
    public NodePortsJson node(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        Frame frame = loads(live.require(id), period);
        return NodePortsJson.of(frame, indexOf(frame.topology(), guid));
    }

    @GET
    @Path("{id}/nodes/{guid}/history")
    @Operation(summary = "A node's traffic over time")
    @Limited(RequestClass.CHART)
    public List<NodeTrafficJson> nodeHistory(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        FabricStatus fabric = live.require(id);
        Topology topology = roster(fabric, period).topology();
        return traffic(fabric, topology, List.of(indexOf(topology, guid)), period);
    }

    @GET
    @Path("{id}/hosts/{guid}")
    @Operation(summary = "The host that holds an adapter, with all its adapters")
    public HostJson host(@PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        Frame frame = loads(live.require(id), period);
        Hosts hosts = hosts(frame.topology());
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
        FabricStatus fabric = live.require(id);
        Topology topology = roster(fabric, period).topology();
        return traffic(fabric, topology, siblings(hosts(topology), indexOf(topology, guid)), period);
    }

    @GET
    @Path("{id}/hosts/{guid}/jobs")
    @Operation(summary = "The jobs that were listed on a host")
    @Limited(RequestClass.CHART)
    public List<ScheduledJobJson> hostJobs(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        NodesAndJobs roster = roster(live.require(id), period);
        Hosts hosts = hosts(roster.topology());
        int adapter = indexOf(roster.topology(), guid);
        return roster.jobs().values().stream()
                .filter(job -> adaptersOf(job, hosts).contains(adapter))
                .map(job -> ScheduledJobJson.of(job, roster.topology(), hosts))
                .toList();
    }

    @GET
    @Path("{id}/jobs/{job}")
    @Operation(summary = "A job and its hosts", description = "Its verdict is in the diagnosis.")
    @Limited(RequestClass.CHART)
    public ScheduledJobJson scheduledJob(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period) {
        NodesAndJobs roster = roster(live.require(id), period);
        return ScheduledJobJson.of(listed(roster, job), roster.topology(), hosts(roster.topology()));
    }

    @GET
    @Path("{id}/jobs/{job}/history")
    @Operation(summary = "The traffic of a job's hosts while it ran")
    @Limited(RequestClass.CHART)
    public List<NodeTrafficJson> jobHistory(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period) {
        FabricStatus fabric = live.require(id);
        NodesAndJobs roster = roster(fabric, period);
        Job found = listed(roster, job);
        return traffic(fabric, roster.topology(), adaptersOf(found, hosts(roster.topology())), period).stream()
                .filter(point -> found.start() == null || point.end().isAfter(found.start()))
                .filter(point -> found.end() == null || point.start().isBefore(found.end()))
                .toList();
    }

    @GET
    @Path("{id}/jobs/{job}/links")
    @Operation(summary = "The links on a job's estimated paths, and those of its own cables")
    public List<JobLinkJson> jobLinks(
            @PathParam("id") FabricId id, @PathParam("job") String job, @BeanParam PeriodQuery period)
            throws InterruptedException {
        Report report = report(id, period);
        Frame mean = report.diagnosis().mean();
        return report
                .usage(hosts(mean.topology()))
                .linksOf(job)
                .orElseThrow(() -> RefusedException.notFound("Job " + job + " did not run at this time."))
                .entrySet()
                .stream()
                .map(link -> JobLinkJson.of(mean, link.getKey(), link.getValue()))
                .toList();
    }

    private List<NodeTrafficJson> traffic(
            FabricStatus fabric, Topology topology, List<Integer> nodes, PeriodQuery period) {
        Set<Guid> guids = nodes.stream().map(node -> topology.node(node).guid()).collect(Collectors.toSet());
        return history.traffic(fabric.id(), guids, period.range(fabric, DEFAULT_HISTORY)).stream()
                .map(NodeTrafficJson::of)
                .toList();
    }

    private NodesAndJobs roster(FabricStatus fabric, PeriodQuery period) {
        return history.roster(fabric, period.range(fabric, DEFAULT_HISTORY));
    }

    private Report report(FabricId id, PeriodQuery period) throws InterruptedException {
        FabricStatus fabric = live.require(id);
        return period.isLive()
                ? fabric.report()
                : past.of(fabric, period.range(fabric, DiagnosisResource.DEFAULT_PERIOD));
    }

    /** A fabric with a single sweep has cables, though no loads. */
    private Frame loads(FabricStatus fabric, PeriodQuery period) {
        return fabric.frame() == null ? fabric.report().diagnosis().mean() : period.frame(past, fabric);
    }

    private Hosts hosts(Topology topology) {
        return new Hosts(topology, interpretation.hostRule());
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

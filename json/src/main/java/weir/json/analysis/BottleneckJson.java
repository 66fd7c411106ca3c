package weir.json.analysis;

import java.util.ArrayList;
import java.util.List;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.congestion.RootText;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Report;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;
import weir.json.Json;
import weir.json.topology.LinkJson;

/**
 * One full link at the root of a congestion tree. Where several ports are one root, each is listed, and all name the
 * same {@code group}.
 *
 * @param share the estimated part of the time in which it held traffic back
 * @param lostGbps this link's part of what the adapters that were held back could have sent
 * @param throttles whether congestion control slows its senders, so that nothing need wait
 */
public record BottleneckJson(
        Guid guid,
        int port,
        LinkJson link,
        RootKind kind,
        Confidence confidence,
        double share,
        double lostGbps,
        boolean throttles,
        List<PortId> group,
        List<PortId> victims,
        List<String> jobs,
        List<FlowJson> flows,
        String sentence) {
    public static List<BottleneckJson> of(Report report) {
        Diagnosis diagnosis = report.diagnosis();
        Topology topology = diagnosis.topology();
        List<BottleneckJson> all = new ArrayList<>();
        for (Root root : diagnosis.roots()) {
            List<PortId> group = root.links().stream().map(topology::portId).toList();
            List<PortId> victims = root.victims().stream().map(topology::portId).toList();
            List<FlowJson> flows = root.flows().stream()
                    .map(flow -> FlowJson.of(topology, flow))
                    .toList();
            String sentence = RootText.of(root, topology);
            for (int link : root.links()) {
                all.add(new BottleneckJson(
                        topology.portId(link).guid(),
                        topology.portNumber(link),
                        LinkJson.of(report.loads(), link),
                        root.kind(),
                        root.confidence(),
                        Json.rounded(root.share()),
                        Json.rounded(root.lostGbps() / group.size()),
                        root.throttles(),
                        group,
                        victims,
                        root.jobs(),
                        flows,
                        sentence));
            }
        }
        return all;
    }
}

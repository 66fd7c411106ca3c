package weir.json.advice;

import java.util.List;
import java.util.stream.Stream;
import weir.advisor.LinkLoads;
import weir.fabric.topology.Topology;
import weir.json.topology.TopologyJson;

/**
 * What each link is predicted to be offered, over its rate. Entry {@code 2i} leaves end {@code a} of cable {@code i},
 * and entry {@code 2i + 1} its end {@code b}.
 *
 * @param topology the one that the advice was made for
 * @param before empty where the tables in force have no score
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written out.
public record AdviceLoadsJson(TopologyJson topology, double[] before, double[] after) {
    public static AdviceLoadsJson of(LinkLoads loads, Topology topology) {
        List<Float> before = loads.before();
        return new AdviceLoadsJson(
                TopologyJson.of(topology),
                before == null ? new double[0] : byCable(before, topology),
                byCable(loads.after(), topology));
    }

    private static double[] byCable(List<Float> byLink, Topology topology) {
        return topology.cables().stream()
                .flatMap(cable -> Stream.of(cable.a(), cable.b()))
                .mapToDouble(port -> byLink.get(topology.link(port)))
                .toArray();
    }
}

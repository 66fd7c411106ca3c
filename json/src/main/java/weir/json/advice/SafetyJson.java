package weir.json.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.fabric.Guid;
import weir.fabric.topology.Topology;
import weir.json.topology.EndJson;

/**
 * What the checker found in a set of forwarding tables. The first figures are for traffic between hosts.
 *
 * @param unreachable ordered pairs of hosts' ports without a route that delivers
 * @param loop the links of one credit loop, each waiting for the next and the last for the first
 * @param looping the unreachable pairs whose packets circle for ever
 * @param unreachableAnywhere pairs of a switch and any LID
 * @param creditLoopAnywhere with the traffic from and to switches counted too
 * @param unchecked destinations that are left out, because their routes or LIDs are not known
 * @param transition null unless earlier tables were given
 */
public record SafetyJson(
        long unreachable,
        boolean creditLoop,
        List<LoopLinkJson> loop,
        long looping,
        long unreachableAnywhere,
        boolean creditLoopAnywhere,
        List<String> examples,
        List<String> unchecked,
        AdviceJson.@Nullable TransitionJson transition) {
    /** The link that leaves this port, and the end that it leads to. */
    public record LoopLinkJson(Guid guid, int port, String name, EndJson to) {
        static LoopLinkJson of(Topology topology, int link) {
            EndJson from = EndJson.of(topology, link);
            return new LoopLinkJson(
                    from.guid(), from.port(), from.name(), EndJson.of(topology, topology.reverse(link)));
        }
    }

    public static SafetyJson of(Safety safety, @Nullable Transition transition, Topology topology) {
        return new SafetyJson(
                safety.unreachable(),
                !safety.loop().isEmpty(),
                safety.loop().stream()
                        .map(port -> LoopLinkJson.of(topology, topology.link(port)))
                        .toList(),
                safety.looping(),
                safety.unreachableAnywhere(),
                safety.creditLoopAnywhere(),
                safety.examples(),
                safety.unchecked(),
                transition == null ? null : AdviceJson.TransitionJson.of(transition));
    }
}

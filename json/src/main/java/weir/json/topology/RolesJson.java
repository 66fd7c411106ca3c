package weir.json.topology;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * A fabric's roles, and whom they match.
 *
 * @param own false while the fabric has the default of {@code --roles}
 * @param unmatched the adapters that no rule matches, which weigh 1
 */
public record RolesJson(boolean own, List<RoleRuleJson> rules, RoleMatchJson unmatched) {
    private static final int EXAMPLES = 3;

    /** The body of a request. */
    public record NewRolesJson(List<NewRoleRuleJson> rules) {}

    /** @param weight 1 if left out */
    public record NewRoleRuleJson(
            String pattern,
            String role,

            @Schema(minimum = "0", maximum = "1000000") @Nullable
            Double weight) {}

    /** @param matched the adapters for which this is the first rule that matches */
    public record RoleRuleJson(String pattern, String role, double weight, RoleMatchJson matched) {}

    /** @param hosts an adapter whose host is not known counts as one */
    public record RoleMatchJson(long hosts, int adapters, List<String> examples) {
        static RoleMatchJson of(List<Node> adapters, HostRule hostRule) {
            return new RoleMatchJson(
                    adapters.stream()
                            .map(node -> hostRule.hostOf(node).orElseGet(node.guid()::toString))
                            .distinct()
                            .count(),
                    adapters.size(),
                    adapters.stream()
                            .map(Node::displayName)
                            .sorted()
                            .limit(EXAMPLES)
                            .toList());
        }
    }

    public static RolesJson of(Roles roles, boolean own, Topology topology, HostRule hostRule) {
        Map<Optional<Roles.Rule>, List<Node>> byRule = new HashMap<>();
        IntStream.range(0, topology.nodes().size())
                .filter(topology::isHost)
                .mapToObj(topology::node)
                .forEach(node -> byRule.computeIfAbsent(roles.of(node), rule -> new ArrayList<>())
                        .add(node));
        List<RoleRuleJson> rules = new ArrayList<>();
        for (Roles.Rule rule : roles.rules()) {
            // Taken out, so that a rule which repeats an earlier one matches nothing.
            List<Node> matched = Objects.requireNonNullElse(byRule.remove(Optional.of(rule)), List.of());
            rules.add(
                    new RoleRuleJson(rule.pattern(), rule.role(), rule.weight(), RoleMatchJson.of(matched, hostRule)));
        }
        return new RolesJson(own, rules, RoleMatchJson.of(byRule.getOrDefault(Optional.empty(), List.of()), hostRule));
    }
}

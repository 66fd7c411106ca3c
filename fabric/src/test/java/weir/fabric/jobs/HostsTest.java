package weir.fabric.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.topology.Topology;

class HostsTest {
    private final TestFabric fabric = new TestFabric()
            .addSwitch("leaf")
            .addHost("Elm1.site.example mlx5_10", "leaf")
            .addHost("Elm1.site.example mlx5_2", "leaf")
            .addHost("ash3 HCA-1", "leaf")
            .addHost("MT4129 ConnectX7   Mellanox Technologies", "leaf")
            .addHost("localhost mlx5_0", "leaf");
    private final Topology topology = fabric.topology();

    private List<String> adaptersOf(HostRule rule, String host) {
        return new Hosts(topology, rule)
                .adaptersOf(host).stream()
                        .map(node -> topology.node(node).name())
                        .toList();
    }

    @Test
    void aHostMatchesInAnyCaseWithOrWithoutItsDomainAndItsAdaptersComeInRailOrder() {
        assertThat(adaptersOf(HostRule.DEFAULT, "elm1"))
                .containsExactly("Elm1.site.example mlx5_2", "Elm1.site.example mlx5_10");
        assertThat(adaptersOf(HostRule.DEFAULT, "ash3.site.example")).containsExactly("ash3 HCA-1");
        assertThat(adaptersOf(HostRule.DEFAULT, "elm1.other.example")).isEmpty();
    }

    @Test
    void factoryNamesAreNoHostsUntilAMapNamesThem() {
        Hosts hosts = new Hosts(topology, HostRule.DEFAULT);
        assertThat(hosts.unmatched(new JobList(List.of(new Job("1", "", List.of("MT4129", "ash3", "ash03"))))))
                .containsExactly("MT4129", "ash03");

        Guid portGuid = new Guid(fabric.guid("localhost mlx5_0").value() + 1);
        assertThat(adaptersOf(new HostRule(HostRule.DEFAULT.pattern(), Map.of(portGuid, "fir9")), "fir9"))
                .containsExactly("localhost mlx5_0");
    }

    @Test
    void aPatternThatWouldBacktrackForYearsNamesNoHost() {
        HostRule rule = new HostRule(Pattern.compile("((.*)*.*){30}\\2!"), Map.of());
        assertThat(topology.nodes()).allMatch(node -> rule.hostOf(node).isEmpty());
    }

    @Test
    void thePatternCanBeSet() {
        assertThat(adaptersOf(new HostRule(Pattern.compile("(HCA-\\d)"), Map.of()), "hca-1"))
                .containsExactly("ash3 HCA-1");
    }
}

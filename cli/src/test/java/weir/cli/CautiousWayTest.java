package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.remedies.GuidFiles;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.ingest.Ibsim;

/** The GUID files and settings, given to the real OpenSM. */
class CautiousWayTest {
    private static final Roles ROLES = new Roles(List.of(new Roles.Rule("login*", "login", 0.1)));

    @Test
    void ftreeRoutesATreeWithLightHostsAndAggregationNodes() throws Exception {
        Topology topology =
                withSharp(TestFabric.tree(3, 4, 8).addHost("login", "leaf2")).topology();
        try (Ibsim ibsim = Ibsim.start(topology)) {
            assertJoinsHosts(route(ibsim, topology, "ftree"));
        }
    }

    @Test
    void hostsOnSpinesAreJoinedEvenAfterTheRootHasFailed() throws Exception {
        TestFabric fabric = withSharp(TestFabric.tree(3, 4, 8));
        IntStream.range(0, 3).forEach(spine -> fabric.addHost("manager" + spine, "spine" + spine));
        Topology topology = fabric.topology().without(List.of(fabric.port("leaf0", 10)));
        try (Ibsim ibsim = Ibsim.start(topology)) {
            assertJoinsEverything(route(ibsim, topology, "updn"));

            ibsim.unlink(GuidFiles.of(topology, ROLES).roots().get(0));
            assertJoinsHosts(route(ibsim, topology, "nue"));
        }
    }

    @Test
    void aLeafReachesTheAggregationNodeOfASpineWhoseCableItHasLost() throws Exception {
        TestFabric fabric = withSharp(TestFabric.tree(3, 4, 8));
        Topology topology = fabric.topology().without(List.of(fabric.port("leaf2", 9)));
        try (Ibsim ibsim = Ibsim.start(topology)) {
            assertJoinsEverything(route(ibsim, topology, "updn"));
        }
    }

    private static TestFabric withSharp(TestFabric fabric) {
        List.of("spine0", "spine1", "spine2", "leaf1")
                .forEach(at -> fabric.add(at + " Aggregation Node", NodeKind.AGGREGATION_NODE)
                        .cable(at, at + " Aggregation Node"));
        return fabric;
    }

    private static void assertJoinsHosts(Safety safety) {
        assertThat(safety.examples()).isEmpty();
        assertThat(safety.loop()).isEmpty();
    }

    private static void assertJoinsEverything(Safety safety) {
        assertThat(safety.unreachableAnywhere()).isZero();
        assertThat(safety.creditLoopAnywhere()).isFalse();
    }

    /** The settings follow earlier ones that would spoil them. */
    private static Safety route(Ibsim ibsim, Topology topology, String engine) throws Exception {
        GuidFiles files = GuidFiles.of(topology, ROLES);
        Path roots = Files.writeString(ibsim.folder().resolve("roots"), GuidFiles.text(files.roots()));
        Path compute = Files.writeString(ibsim.folder().resolve("compute"), GuidFiles.text(files.compute()));
        Path settings = Files.writeString(
                ibsim.folder().resolve("cautious.conf"),
                "routing_engine minhop\nconnect_roots TRUE\nio_guid_file gone\n"
                        + String.join("\n", files.settings(roots.toString(), compute.toString())) + "\n");

        assertThat(ibsim.runOpenSm("-F", settings.toString())).contains(engine + " tables configured on all switches");
        Safety safety = Checker.check(ibsim.discovered(), ibsim.tables());
        assertThat(safety.unchecked()).isEmpty();
        return safety;
    }
}

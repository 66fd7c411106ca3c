package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.routes.RouteAdvice;
import weir.advisor.routes.RouteAdvisor;
import weir.advisor.routes.RouteRequest;
import weir.fabric.Lid;
import weir.fabric.TestFabric;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

class BrokenRoutesTest {
    private static final TestFabric FABRIC = TestFabric.tree(3, 4, 3);
    private static final Topology WHOLE = FABRIC.topology();
    private static final RouteAdvice ADVICE = RouteAdvisor.advise(
            new RouteRequest(
                    WHOLE,
                    Roles.NONE,
                    HostRule.DEFAULT,
                    ForwardingTables.NONE,
                    Demand.NONE,
                    List.of(),
                    Integer.MAX_VALUE),
            Progress.UNHEARD);
    private static final Proposal PROPOSAL = new Proposal(ADVICE, WHOLE);

    @Property(seed = "1", tries = 100)
    void countsTheSameLostRoutesAsTheChecker(@ForAll long seed) {
        Random random = new Random(seed);
        Topology now = new Topology(
                WHOLE.nodes(),
                WHOLE.cables().stream()
                        .filter(cable -> !WHOLE.isTrunk(WHOLE.link(cable.a())) || random.nextInt(8) > 0)
                        .toList());

        Optional<BrokenRoutes> found =
                BrokenRoutes.find(PROPOSAL, FabricState.of(now).with(ADVICE.tables()));

        assertThat(found.map(BrokenRoutes::routes).orElse(0L))
                .isEqualTo(Checker.check(now, ADVICE.tables()).unreachableAnywhere());
        found.ifPresent(broken -> assertThat(now.link(broken.place())).isEqualTo(Topology.ABSENT));
    }

    @Test
    void entriesFollowAPortToItsNewLid() {
        Node host = WHOLE.node(FABRIC.guid("host0 mlx5_0")).orElseThrow();
        Port port = host.port(1).orElseThrow();
        Node moved = new Node(
                host.guid(),
                host.kind(),
                host.name(),
                1,
                null,
                List.of(Port.addressed(1, port.portGuid(), new Lid(640))));
        Topology now = new Topology(
                WHOLE.nodes().stream()
                        .map(node -> node.equals(host) ? moved : node)
                        .toList(),
                WHOLE.cables());
        FabricState state = FabricState.of(now).with(ADVICE.tables());

        assertThat(CablesAndLids.digest(now)).isNotEqualTo(CablesAndLids.digest(WHOLE));
        assertThat(TableAgreement.of(PROPOSAL, state).isInForce(false)).isTrue();
        assertThat(BrokenRoutes.find(PROPOSAL, state)).isEmpty();
    }

    @Test
    void swappedCablesSendRoutesAstray() {
        Cable first = WHOLE.cables().stream()
                .filter(cable -> touches(cable, "host0 mlx5_0"))
                .findFirst()
                .orElseThrow();
        Cable second = WHOLE.cables().stream()
                .filter(cable -> touches(cable, "host1 mlx5_0"))
                .findFirst()
                .orElseThrow();
        List<Cable> cables = new ArrayList<>(WHOLE.cables());
        cables.removeAll(List.of(first, second));
        cables.add(new Cable(first.a(), second.b(), first.rate()));
        cables.add(new Cable(second.a(), first.b(), first.rate()));

        BrokenRoutes broken = BrokenRoutes.find(PROPOSAL, FabricState.of(new Topology(WHOLE.nodes(), cables)))
                .orElseThrow();

        assertThat(broken.routes()).as("two hosts, from seven switches").isEqualTo(14);
        assertThat(broken.cause()).contains("a cable has moved");
    }

    private static boolean touches(Cable cable, String name) {
        return List.of(cable.a().guid(), cable.b().guid()).contains(FABRIC.guid(name));
    }
}
